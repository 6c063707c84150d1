package dev.waybill.reports.summary;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Verdict;

/** How grave an observation is, from least to most. Whether it was expected plays no part. */
public enum Tone {
  /** Not applicable, or skipped. */
  ABSENT,
  CLEAN,
  /** Everything is accounted for, but some of it twice, out of order or as a dead letter. */
  UNTIDY,
  INCONCLUSIVE,
  /** Messages were lost, or came from nowhere. */
  LOSS;

  /** The tone of one cell. */
  public static Tone of(Cell cell) {
    if (!cell.conclusive()) {
      return cell.verdict() == Verdict.INCONCLUSIVE ? INCONCLUSIVE : ABSENT;
    }
    return cell.counts().anomalies().stream().map(Tone::of).reduce(CLEAN, Tone::graver);
  }

  /** The tone of an anomaly that showed. */
  public static Tone of(Anomaly anomaly) {
    return anomaly == Anomaly.LOST || anomaly == Anomaly.UNEXPECTED ? LOSS : UNTIDY;
  }

  private Tone graver(Tone other) {
    return compareTo(other) < 0 ? other : this;
  }
}
