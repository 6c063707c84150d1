package dev.waybill.ledger.check;

import dev.waybill.ledger.history.Actor;
import dev.waybill.ledger.history.Event;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.results.Life;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one message's events, with the faults from just before its first to just after. */
final class Biography {
  private static final int MAX_STEPS = 40;
  private static final int FAULT_STEPS_AROUND = 2;

  private final int id;
  private final List<Life.Step> steps = new ArrayList<>();
  private @Nullable Long startNanos;
  private int stepsToLastOwn;

  private Biography(int id) {
    this.id = id;
  }

  /** The life of the message with this number, cut off after 40 steps. */
  static Life of(History history, int id) {
    Biography biography = new Biography(id);
    Span.replayFromStart(history, biography::record);
    List<Life.Step> steps = biography.steps;
    int end = Math.min(steps.size(), biography.stepsToLastOwn + FAULT_STEPS_AROUND);
    return new Life(history.label(id), List.copyOf(steps.subList(0, end)));
  }

  private void record(Event event) {
    if (startNanos == null) {
      startNanos = event.timeNanos();
    }
    boolean own = event.kind().hasId() && event.id() == id;
    if (steps.size() == MAX_STEPS || !(own || event.kind().byFault())) {
      return;
    }
    steps.add(
        new Life.Step(
            Span.seconds(event.timeNanos() - startNanos),
            event.redelivered() ? "redelivered" : event.kind().label(),
            who(event.actor())));
    if (own) {
      stepsToLastOwn = steps.size();
    } else if (stepsToLastOwn == 0 && steps.size() > FAULT_STEPS_AROUND) {
      steps.remove(0);
    }
  }

  private static String who(Actor actor) {
    return actor.group().isEmpty() ? actor.name() : actor.name() + " in " + actor.group();
  }
}
