package dev.waybill.scenarios.judge;

import dev.waybill.ledger.history.Actor;
import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.history.History;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Reach;
import dev.waybill.transport.spi.CommonSettings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/** Turns each {@link Reach} into the ids that it stands for in one cell. */
final class Reaches {
  private final CellPlan plan;
  private final Exposure exposure;
  private final History history;

  Reaches(CellPlan plan, Exposure exposure, History history) {
    this.plan = plan;
    this.exposure = exposure;
    this.history = history;
  }

  RoaringBitmap ids(Reach reach) {
    return switch (reach) {
      case ANY -> RoaringBitmap.bitmapOfRange(0, exposure.lastId() + 1);
      case FAULT -> exposure.touched();
      case STALLED -> exposure.stalled() ? exposure.touched() : new RoaringBitmap();
      case SINGLED_OUT -> exposure.singledOut();
      // With several handlers, one that lags keeps its messages while any number of others pass.
      case LAST_BATCH ->
          lastReceived(
              plan.handlesOneAtATime()
                  ? plan.effective().get(CommonSettings.BATCH)
                  : Integer.MAX_VALUE);
      case IN_HAND -> lastReceived(Integer.MAX_VALUE);
      case OVERTAKEN ->
          RoaringBitmap.bitmapOfRange(
              0,
              Math.max(
                  0, exposure.lastId() + 1 - plan.effective().find(Parameters.MAXLEN).orElse(0)));
    };
  }

  /** The last messages that each consumer had received at the start of each fault. */
  private RoaringBitmap lastReceived(int most) {
    RoaringBitmap ids = new RoaringBitmap();
    Map<Actor, Deque<Integer>> recent = new HashMap<>();
    history.replay(
        EnumSet.of(EventKind.RECEIVED, EventKind.FAULT),
        event -> {
          if (event.kind() == EventKind.FAULT) {
            recent.values().forEach(received -> received.forEach(ids::add));
            return;
          }
          Deque<Integer> received =
              recent.computeIfAbsent(event.actor(), unused -> new ArrayDeque<>());
          received.add(event.id());
          if (received.size() > most) {
            received.remove();
          }
        });
    ids.and(exposure.touched());
    return ids;
  }
}
