package dev.waybill.reports;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.summary.Claim;
import dev.waybill.reports.summary.Guarantee;
import dev.waybill.reports.summary.Matrix;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Tone;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a swap from one profile to another gains and loses, scenario by scenario. */
public final class Comparison {
  private Comparison() {}

  /**
   * The text of {@code waybill compare}.
   *
   * @throws IllegalArgumentException if the results lack a profile
   */
  public static String render(Results results, String from, String to) {
    results.requireProfile(from);
    results.requireProfile(to);
    Matrix matrix = new Matrix(results);
    List<String> gains = new ArrayList<>();
    List<String> losses = new ArrayList<>();
    List<String> same = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    for (String scenario : matrix.scenarios()) {
      Optional<Observation> before = matrix.at(scenario, from);
      Optional<Observation> after = matrix.at(scenario, to);
      String line = scenario + ": " + text(before) + " -> " + text(after);
      if (before.filter(Observation::complete).isPresent()
          && after.filter(Observation::complete).isPresent()) {
        String gone = only(before.get(), after.get());
        String come = only(after.get(), before.get());
        // Trading duplicates for loss is no gain.
        boolean beginsToLose = after.get().isWorseThan(before.get(), Anomaly.LOST);
        if (!gone.isEmpty() && !beginsToLose) {
          gains.add(line + (come.isEmpty() ? "" : " (no longer: " + gone + ")"));
        }
        if (!come.isEmpty()) {
          losses.add(line + (gone.isEmpty() ? "" : " (new: " + come + ")"));
        }
        if (gone.isEmpty() && come.isEmpty()) {
          same.add(line);
        }
      } else if (offersWhatTheOtherLacks(after, before)) {
        gains.add(line);
      } else if (offersWhatTheOtherLacks(before, after)) {
        losses.add(line);
      } else if (before.isPresent() || after.isPresent()) {
        unknown.add(line);
      }
    }
    return Words.printable(
            "From %s (%s) to %s (%s)"
                .formatted(
                    from, Guarantee.delivery(matrix, from), to, Guarantee.delivery(matrix, to)))
        + "\n"
        + section("Guarantees gained", givenOnlyBy(matrix, to, from))
        + section("Guarantees lost", givenOnlyBy(matrix, from, to))
        + section("Gains", gains.isEmpty() ? List.of("nothing") : gains)
        + section("Loses", losses.isEmpty() ? List.of("nothing") : losses)
        + section("No change in kind", same)
        + section("Not comparable", unknown);
  }

  private static List<String> givenOnlyBy(Matrix matrix, String one, String other) {
    return Stream.of(Guarantee.values())
        .filter(
            each ->
                each.of(matrix, one).answer() == Claim.Answer.YES && each.isRuledOut(matrix, other))
        .map(Guarantee::title)
        .toList();
  }

  private static boolean offersWhatTheOtherLacks(
      Optional<Observation> one, Optional<Observation> other) {
    return one.filter(each -> each.tone() == Tone.CLEAN).isPresent()
        && other.filter(Observation::notOffered).isPresent();
  }

  /** The anomalies in which one is worse than the other. */
  private static String only(Observation one, Observation other) {
    return Stream.of(Anomaly.values())
        .filter(anomaly -> one.isWorseThan(other, anomaly))
        .map(Words::name)
        .collect(joining(", "));
  }

  private static String text(Optional<Observation> observation) {
    return observation.map(each -> each.text() + luck(each)).orElse("not run");
  }

  private static String luck(Observation observation) {
    return Stream.of(Anomaly.values())
        .filter(
            anomaly ->
                observation.complete() && observation.risks(anomaly) && !observation.shows(anomaly))
        .map(anomaly -> ", maybe " + Words.name(anomaly))
        .collect(joining());
  }

  private static String section(String title, List<String> lines) {
    return lines.isEmpty()
        ? ""
        : lines.stream()
            .map(Words::printable)
            .collect(joining("\n  ", "\n" + title + ":\n  ", "\n"));
  }
}
