package dev.waybill.ledger.check;

import dev.waybill.ledger.results.Anomaly;
import org.roaringbitmap.RoaringBitmap;

/**
 * What one group did, as sets of message numbers (see {@code Event.id}). Do not change the sets.
 *
 * @param duplicated the messages handled more than once
 * @param duplicates the handlings beyond the first, of all those messages
 */
public record GroupFindings(
    String name,
    RoaringBitmap handled,
    RoaringBitmap lost,
    RoaringBitmap duplicated,
    long duplicates,
    RoaringBitmap reordered,
    RoaringBitmap unexpected,
    RoaringBitmap deadLettered) {

  /** The messages that show an anomaly. */
  public RoaringBitmap ids(Anomaly anomaly) {
    return switch (anomaly) {
      case LOST -> lost;
      case DUPLICATES -> duplicated;
      case REORDERED -> reordered;
      case UNEXPECTED -> unexpected;
      case DEAD_LETTERED -> deadLettered;
    };
  }

  /** This group's share of an anomaly's count. */
  public long count(Anomaly anomaly) {
    return anomaly == Anomaly.DUPLICATES ? duplicates : ids(anomaly).getLongCardinality();
  }

  GroupFindings withoutLoss() {
    return new GroupFindings(
        name,
        handled,
        new RoaringBitmap(),
        duplicated,
        duplicates,
        reordered,
        unexpected,
        deadLettered);
  }
}
