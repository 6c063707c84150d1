package dev.waybill.ledger.results;

import java.util.List;

/** Everything that happened to one message, with the faults around it. */
public record Life(String id, List<Step> steps) {
  /**
   * One event.
   *
   * @param seconds since the timeline's start
   * @param event the event's name in a history, or {@code redelivered} for a later delivery
   * @param who the producer, the consumer or the fault's name
   */
  public record Step(double seconds, String event, String who) {}
}
