package dev.waybill.reports.summary;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.Sent;
import dev.waybill.ledger.results.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How reports say numbers and anomalies. */
public final class Words {
  private Words() {}

  /** Such as {@code 3,400}. */
  public static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Such as {@code 1 cell} or {@code 36 cells}. */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** A time to about three digits, such as {@code 0.42 ms} or {@code 30.0 s}. */
  public static String seconds(double seconds) {
    return seconds < 1 ? threeDigits(seconds * 1e3) + " ms" : threeDigits(seconds) + " s";
  }

  /** A point in a history, to the millisecond. */
  public static String moment(double seconds) {
    return String.format(Locale.ROOT, "%.3f s", seconds);
  }

  /** Such as {@code lost 900} or {@code 1 duplicate}. */
  public static String anomaly(Anomaly anomaly, long count) {
    return switch (anomaly) {
      case LOST -> "lost " + number(count);
      case DUPLICATES -> count(count, "duplicate");
      case REORDERED, UNEXPECTED, DEAD_LETTERED -> number(count) + " " + name(anomaly);
    };
  }

  /** An anomaly's name in a sentence. */
  public static String name(Anomaly anomaly) {
    return anomaly == Anomaly.DEAD_LETTERED ? "dead-lettered" : anomaly.label();
  }

  /** Each anomaly that showed, with a loss set against what the groups were owed. */
  public static List<String> anomalies(Counts counts, int groups) {
    String owed = " of " + number(counts.sent().confirmed() * groups);
    return counts.anomalies().stream()
        .map(each -> anomaly(each, counts.of(each)) + (each == Anomaly.LOST ? owed : ""))
        .toList();
  }

  /** Such as {@code 3,400 confirmed, 0 rejected, 2 unknown}. */
  public static String sent(Sent sent) {
    return "%s confirmed, %s rejected, %s unknown"
        .formatted(number(sent.confirmed()), number(sent.rejected()), number(sent.unknown()));
  }

  /** Such as {@code baseline on kafka}, with the repeat if it is not the first. */
  public static String cell(Cell cell) {
    String run = cell.repeat() > 1 ? " (run " + cell.repeat() + ")" : "";
    return cell.scenario() + " on " + cell.profile() + run;
  }

  /** A verdict in a sentence. */
  public static String verdict(Verdict verdict) {
    return verdict.label().replace('-', ' ');
  }

  /** How many cells got each verdict, such as {@code 36 cells: 35 as expected, 1 violated}. */
  public static String verdicts(Results results) {
    Map<Verdict, Long> counts = new EnumMap<>(Verdict.class);
    results.cells().forEach(cell -> counts.merge(cell.verdict(), 1L, Long::sum));
    return count(results.cells().size(), "cell")
        + counts.entrySet().stream()
            .map(each -> number(each.getValue()) + " " + verdict(each.getKey()))
            .collect(joining(", ", counts.isEmpty() ? "" : ": ", ""));
  }

  /** The facts of a run: suite, seed, duration and versions. */
  public static List<String> run(Results results) {
    List<String> facts = new ArrayList<>();
    if (!results.suite().isEmpty()) {
      facts.add("suite " + results.suite());
    }
    if (!results.cells().isEmpty()) {
      facts.add("seed " + results.seed());
    }
    if (results.seconds() > 0) {
      facts.add("took " + seconds(results.seconds()));
    }
    results.environment().forEach((name, version) -> facts.add(name + " " + version));
    return facts;
  }

  /** The notice for a run with {@code --quick}. */
  public static String quick() {
    return "Quick run: the outage was shortened, so its counts are smaller than in a full run.";
  }

  /** Text with nothing in it that could steer a terminal or break a line. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Cs}\\u2028-\\u202e\\u2066-\\u2069\\ufffe\\uffff]", " ");
  }

  private static String threeDigits(double value) {
    int decimals = value >= 100 || value == 0 ? 0 : value >= 10 ? 1 : 2;
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }
}
