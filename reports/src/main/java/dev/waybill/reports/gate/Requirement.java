package dev.waybill.reports.gate;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Counts;
import dev.waybill.transport.spi.Names;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Something that {@code --require} asks for. */
public enum Requirement {
  NO_LOSS,
  NO_DUPLICATES,
  IN_ORDER;

  /**
   * Reads names such as {@code no-loss}.
   *
   * @throws IllegalArgumentException for an unknown one
   */
  public static Set<Requirement> parse(Collection<String> names) {
    List<String> known = Stream.of(values()).map(Requirement::label).toList();
    Set<Requirement> parsed = EnumSet.noneOf(Requirement.class);
    for (String name : names) {
      int index = known.indexOf(name.strip());
      if (index < 0) {
        throw new IllegalArgumentException(
            "Unknown requirement '%s'. %s There are: %s."
                .formatted(name, Names.didYouMean(name, known), String.join(", ", known)));
      }
      parsed.add(values()[index]);
    }
    return parsed;
  }

  /** Such as {@code no-loss, in-order}. */
  public static String labels(Collection<Requirement> requirements) {
    return requirements.stream().map(Requirement::label).collect(joining(", "));
  }

  /** Those of the requirements that these counts break. */
  static List<Requirement> brokenBy(Counts counts, Set<Requirement> requirements) {
    return requirements.stream()
        .filter(each -> each.forbidden().anyMatch(anomaly -> counts.of(anomaly) > 0))
        .toList();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The anomalies that break this requirement. */
  Stream<Anomaly> forbidden() {
    return switch (this) {
      case NO_LOSS -> Stream.of(Anomaly.LOST, Anomaly.DEAD_LETTERED);
      case NO_DUPLICATES -> Stream.of(Anomaly.DUPLICATES);
      case IN_ORDER -> Stream.of(Anomaly.REORDERED);
    };
  }
}
