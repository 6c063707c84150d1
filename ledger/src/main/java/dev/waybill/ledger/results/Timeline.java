package dev.waybill.ledger.results;

import java.util.List;
import java.util.Map;

/**
 * A cell's course in equal slices of time, however many messages ran.
 *
 * @param seconds the time from the first event to the last, leaving out subscriptions
 * @param published confirmed messages sent by the end of each slice
 * @param handled how many of those the slowest group had handled or dead-lettered by then
 * @param backlog the most that waited for one group in each slice; lost messages do not wait
 * @param anomalies for each anomaly that showed, how many fell in each slice. A loss is placed
 *     where the message was sent
 */
public record Timeline(
    double seconds,
    List<Long> published,
    List<Long> handled,
    List<Long> backlog,
    Map<Anomaly, List<Long>> anomalies,
    List<Band> faults) {

  /** The time that one fault lasted. One that was never healed ends where it began. */
  public record Band(String name, double fromSeconds, double toSeconds) {}
}
