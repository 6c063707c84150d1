package dev.waybill.ledger.check;

import dev.waybill.ledger.history.History;
import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Sent;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * What the checker found, as sets of message numbers (see {@code Event.id}). Do not change the
 * sets.
 *
 * @param groups at least one, in order of name
 */
public record Findings(
    RoaringBitmap confirmed,
    RoaringBitmap rejected,
    RoaringBitmap unknown,
    List<GroupFindings> groups) {
  private static final int EXAMPLES = 10;

  /** What was sent, and each anomaly summed over the groups. */
  public Counts counts() {
    return new Counts(
        new Sent(
            confirmed.getLongCardinality(),
            rejected.getLongCardinality(),
            unknown.getLongCardinality()),
        count(Anomaly.LOST),
        count(Anomaly.DUPLICATES),
        count(Anomaly.REORDERED),
        count(Anomaly.UNEXPECTED),
        count(Anomaly.DEAD_LETTERED));
  }

  /** A new set of the messages that show an anomaly in any group. */
  public RoaringBitmap ids(Anomaly anomaly) {
    RoaringBitmap union = new RoaringBitmap();
    groups.forEach(group -> union.or(group.ids(anomaly)));
    return union;
  }

  /**
   * These findings for a history that was cut short, whose unhandled messages might yet have come.
   */
  public Findings withoutLoss() {
    return new Findings(
        confirmed, rejected, unknown, groups.stream().map(GroupFindings::withoutLoss).toList());
  }

  /** The first few ids of each anomaly that showed. */
  public Map<Anomaly, List<String>> examples(History history) {
    Map<Anomaly, List<String>> examples = new EnumMap<>(Anomaly.class);
    for (Anomaly anomaly : counts().anomalies()) {
      examples.put(
          anomaly, ids(anomaly).stream().limit(EXAMPLES).mapToObj(history::label).toList());
    }
    return examples;
  }

  private long count(Anomaly anomaly) {
    return groups.stream().mapToLong(group -> group.count(anomaly)).sum();
  }
}
