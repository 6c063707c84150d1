package dev.waybill.reports.gate;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a baseline says of one cell, such as {@code clean} or {@code lost, maybe duplicates}.
 *
 * <p>It holds no counts, and an anomaly that is allowed but left to chance is always "maybe",
 * whether or not it showed, so that the same guarantees give the same words in every run.
 */
final class Promise {
  private static final String CLEAN = "clean";
  private static final String MAYBE = "maybe ";

  private Promise() {}

  /** Empty if the runs do not tell. */
  static Optional<String> of(Observation observation) {
    if (observation.runs().stream().allMatch(cell -> cell.verdict() == Verdict.NOT_APPLICABLE)) {
      return Optional.of(Words.verdict(Verdict.NOT_APPLICABLE));
    }
    if (observation.runs().stream().noneMatch(Cell::complete)) {
      return Optional.empty();
    }
    List<String> parts = new ArrayList<>();
    for (Anomaly anomaly : Anomaly.values()) {
      if (observation.leavesToChance(anomaly)) {
        parts.add(MAYBE + Words.name(anomaly));
      } else if (observation.shows(anomaly)) {
        parts.add(Words.name(anomaly));
      }
    }
    return Optional.of(parts.isEmpty() ? CLEAN : String.join(", ", parts));
  }

  /** Whether two promises say the same, in whatever order and spacing a person typed them. */
  static boolean same(String one, String other) {
    return parts(one).equals(parts(other));
  }

  static boolean isValid(String promise) {
    Set<String> words = new HashSet<>();
    for (Anomaly anomaly : Anomaly.values()) {
      words.addAll(List.of(Words.name(anomaly), MAYBE + Words.name(anomaly)));
    }
    return same(promise, CLEAN)
        || same(promise, Words.verdict(Verdict.NOT_APPLICABLE))
        || words.containsAll(parts(promise));
  }

  private static Set<String> parts(String promise) {
    return Stream.of(promise.split(",", -1)).map(String::strip).collect(Collectors.toSet());
  }
}
