package dev.waybill.scenarios.junit;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Words;
import java.util.List;
import org.assertj.core.api.AbstractAssert;

/**
 * Assertions on one cell. A failure names the messages, and none passes on a cell that proves
 * nothing.
 */
public final class CellAssert extends AbstractAssert<CellAssert, Cell> {
  private CellAssert(Cell cell) {
    super(cell, CellAssert.class);
  }

  public static CellAssert assertThat(Cell cell) {
    return new CellAssert(cell);
  }

  /** The profile kept its own declaration, which may include a loss. */
  public CellAssert isAsExpected() {
    return actual.verdict() == Verdict.AS_EXPECTED ? this : failVerdict();
  }

  /** Nothing was lost or dead-lettered. */
  public CellAssert hasNoLoss() {
    return shows(Anomaly.LOST, 0).shows(Anomaly.DEAD_LETTERED, 0);
  }

  public CellAssert hasNoDuplicates() {
    return shows(Anomaly.DUPLICATES, 0);
  }

  public CellAssert isInOrder() {
    return shows(Anomaly.REORDERED, 0);
  }

  /** All five counts are zero. */
  public CellAssert isClean() {
    return hasNoLoss().hasNoDuplicates().isInOrder().shows(Anomaly.UNEXPECTED, 0);
  }

  /** The anomaly's count is exactly this. */
  public CellAssert shows(Anomaly anomaly, long expected) {
    if (!actual.conclusive()) {
      return failVerdict();
    }
    long count = actual.counts().of(anomaly);
    if (count != expected) {
      List<String> ids = actual.examples().getOrDefault(anomaly, List.of());
      failWithMessage(
          "%s: expected %s, but observed %s.%s%s",
          Words.cell(actual),
          Words.anomaly(anomaly, expected),
          Words.anomaly(anomaly, count),
          ids.isEmpty()
              ? ""
              : " Messages: " + String.join(", ", ids) + (count > ids.size() ? ", ..." : "."),
          actual.cause() == null ? "" : " " + actual.cause());
    }
    return actual.complete() ? this : failVerdict();
  }

  private CellAssert failVerdict() {
    failWithMessage("%s is %s: %s", Words.cell(actual), actual.verdict().label(), actual.reason());
    return this;
  }
}
