package dev.waybill.reports.gate;

import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Sent;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The answer of {@code waybill check}, for a history that comes with no expectations. */
public final class HistoryVerdict {
  private HistoryVerdict() {}

  /** Something unexpected always fails; a loss fails unless other requirements are named. */
  public static Judgement judge(
      Counts counts, Map<Anomaly, List<String>> examples, Set<Requirement> requirements) {
    List<String> lines = new ArrayList<>();
    lines.add(row("sent", Words.sent(counts.sent())));
    for (Anomaly anomaly : Anomaly.values()) {
      List<String> ids = examples.getOrDefault(anomaly, List.of());
      String such = ids.isEmpty() ? "" : "  such as " + String.join(", ", ids);
      lines.add(row(Words.name(anomaly), Words.number(counts.of(anomaly)) + such));
    }
    lines.add("");
    return new Judgement(Outcome.PASSED, lines).and(conclusion(counts, requirements));
  }

  /** The counts as one line of JSON. They are all numbers, so nothing needs escaping. */
  public static String json(Counts counts) {
    Sent sent = counts.sent();
    return Stream.of(Anomaly.values())
        .map(anomaly -> "\"" + anomaly.label() + "\": " + counts.of(anomaly))
        .collect(
            joining(
                ", ",
                "{\"sent\": {\"confirmed\": %s, \"rejected\": %s, \"unknown\": %s}, "
                    .formatted(sent.confirmed(), sent.rejected(), sent.unknown()),
                "}\n"));
  }

  private static Judgement conclusion(Counts counts, Set<Requirement> requirements) {
    List<String> failures = new ArrayList<>();
    List<Requirement> broken = Requirement.brokenBy(counts, requirements);
    if (!broken.isEmpty()) {
      failures.add("the history breaks " + Requirement.labels(broken));
    }
    if (requirements.isEmpty() && counts.lost() > 0) {
      failures.add("confirmed messages were lost");
    }
    if (counts.unexpected() > 0) {
      failures.add("messages were handled that were never sent, or were rejected");
    }
    if (!failures.isEmpty()) {
      return Judgement.of(Outcome.VIOLATED, "FAILED: " + String.join("; ", failures) + ".");
    }
    if (counts.sent().confirmed() == 0) {
      return Judgement.of(
          Outcome.INCONCLUSIVE,
          "Inconclusive: nothing was confirmed, so this history proves nothing.");
    }
    String met =
        requirements.isEmpty() ? "nothing lost" : "met " + Requirement.labels(requirements);
    return Judgement.of(Outcome.PASSED, "Passed: " + met + ", nothing unexpected.");
  }

  private static String row(String name, String value) {
    return "%-15s%s".formatted(name, value);
  }
}
