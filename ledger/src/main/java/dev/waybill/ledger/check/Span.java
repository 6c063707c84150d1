package dev.waybill.ledger.check;

import dev.waybill.ledger.history.Event;
import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.results.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** When a history began and ended, and when its faults did. */
final class Span {
  private final List<Timeline.Band> faults = new ArrayList<>();
  private final Map<String, Deque<Integer>> unhealed = new HashMap<>();
  private boolean begun;
  private long firstNanos;
  private long lastNanos;
  private long lastFaultNanos;

  private Span() {}

  static Span of(History history) {
    Span span = new Span();
    replayFromStart(history, span::record);
    return span;
  }

  /** Groups subscribe while processes still start, and that wait is no part of the story. */
  static void replayFromStart(History history, Consumer<Event> visitor) {
    history.replay(EnumSet.complementOf(EnumSet.of(EventKind.SUBSCRIBED)), visitor);
  }

  long nanos() {
    return lastNanos - firstNanos;
  }

  long sinceStart(long timeNanos) {
    return timeNanos - firstNanos;
  }

  List<Timeline.Band> faults() {
    return List.copyOf(faults);
  }

  /** When the last fault ended, or began if it was never healed, since the start. */
  long faultsEndNanos() {
    return sinceStart(lastFaultNanos);
  }

  /** Seconds to the microsecond, which keeps reports short. */
  static double seconds(long nanos) {
    long micros = nanos / 1000;
    return micros / 1e6;
  }

  private void record(Event event) {
    lastNanos = event.timeNanos();
    if (!begun) {
      begun = true;
      firstNanos = lastNanos;
    }
    if (event.kind().byFault()) {
      lastFaultNanos = lastNanos;
      String name = event.actor().name();
      double now = seconds(nanos());
      Deque<Integer> open = unhealed.computeIfAbsent(name, unused -> new ArrayDeque<>());
      if (event.kind() == EventKind.FAULT) {
        open.push(faults.size());
        faults.add(new Timeline.Band(name, now, now));
      } else if (!open.isEmpty()) {
        int index = open.pop();
        faults.set(index, new Timeline.Band(name, faults.get(index).fromSeconds(), now));
      }
    }
  }
}
