package dev.waybill.ledger.results;

import java.util.List;
import java.util.stream.Stream;

/** The checker's answer, with each anomaly summed over groups. */
public record Counts(
    Sent sent, long lost, long duplicates, long reordered, long unexpected, long deadLettered) {
  public static final Counts NONE = new Counts(new Sent(0, 0, 0), 0, 0, 0, 0, 0);

  /** The count of one anomaly. */
  public long of(Anomaly anomaly) {
    return switch (anomaly) {
      case LOST -> lost;
      case DUPLICATES -> duplicates;
      case REORDERED -> reordered;
      case UNEXPECTED -> unexpected;
      case DEAD_LETTERED -> deadLettered;
    };
  }

  /** The anomalies whose count is not zero. */
  public List<Anomaly> anomalies() {
    return Stream.of(Anomaly.values()).filter(anomaly -> of(anomaly) > 0).toList();
  }
}
