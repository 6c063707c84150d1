package dev.waybill.scenarios.stage;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.scenarios.client.Payloads;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Rule;
import dev.waybill.scenarios.probe.Probe;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/**
 * Waits until nothing more will come: each group has what it is owed, and the broker has no work
 * left for it. Where the broker cannot say, a marker sent after the last message says it instead.
 */
public final class Drain {
  private static final long MARKER_INTERVAL_NANOS = Duration.ofMillis(100).toNanos();
  private static final long ASKING_INTERVAL_NANOS = Duration.ofMillis(500).toNanos();

  private final Stage stage;
  private boolean endedInSilence;
  private long nextMarker = Payloads.FIRST_MARKER;
  private long markerDueNanos = System.nanoTime();

  Drain(Stage stage) {
    this.stage = stage;
  }

  /** Drains, unless a consumer is being held. Later faults may not touch what came before. */
  public void settle() {
    stage
        .workload()
        .paused(
            () -> {
              if (!until(stage.consumers()::anyHeld, stage.faults().touched())
                  && !running().isEmpty()) {
                stage.faults().safeThrough(stage.workload().lastId());
              }
            });
  }

  /** Waits for a condition and returns true, or finds that nothing more will come. */
  public boolean until(BooleanSupplier condition) {
    return until(condition, stage.faults().touchedByHealed());
  }

  private boolean until(BooleanSupplier condition, RoaringBitmap touched) {
    Check check = new Check(excused(touched));
    endedInSilence =
        !stage
            .waiter()
            .untilQuiet(check::silence, () -> condition.getAsBoolean() || check.drained());
    return condition.getAsBoolean();
  }

  /** Settles, and returns whether that ended in a drain and not in silence. */
  public boolean settles() {
    settle();
    return !endedInSilence;
  }

  /** Publishes a marker, unless one has just gone out. It need not arrive. */
  public void nudge() {
    if (System.nanoTime() - markerDueNanos >= 0) {
      markerDueNanos = System.nanoTime() + MARKER_INTERVAL_NANOS;
      var unused =
          stage
              .direct()
              .publisher(stage.topic())
              .publish(stage.setup().payloads().message(nextMarker++));
    }
  }

  /** The messages that may rightly never come, so that only the broker is asked about them. */
  private RoaringBitmap excused(RoaringBitmap touched) {
    RoaringBitmap excused = new RoaringBitmap();
    for (Rule rule : stage.plan().rules()) {
      if (rule.anomaly() == Anomaly.LOST && rule.level() != Expectation.Rule.FORBIDDEN) {
        switch (rule.reach()) {
          case SINGLED_OUT -> excused.or(stage.faults().singledOut());
          case STALLED -> {}
          case OVERTAKEN -> excused.add(0, stage.workload().lastId() + 1);
          case ANY, FAULT, LAST_BATCH, IN_HAND -> excused.or(touched);
        }
      }
    }
    return excused;
  }

  private Map<String, List<Member>> running() {
    return stage.consumers().live().stream()
        .filter(Member::isRunning)
        .collect(Collectors.groupingBy(Member::judgedAs));
  }

  private final class Check {
    private final RoaringBitmap excused;
    private final long firstMarker = nextMarker;
    private boolean brokerDone;
    private long askDueNanos = System.nanoTime() + ASKING_INTERVAL_NANOS;

    Check(RoaringBitmap excused) {
      this.excused = excused;
    }

    boolean drained() {
      Map<String, List<Member>> groups = running();
      boolean complete =
          stage.workload().hasAllOutcomes()
              && !stage.workload().isFlowing()
              && groups.keySet().stream()
                  .allMatch(group -> stage.tally().awaitsNothing(group, excused));
      // Until all has come, the broker's answer only decides how long to wait.
      if (complete || System.nanoTime() - askDueNanos >= 0) {
        askDueNanos = System.nanoTime() + ASKING_INTERVAL_NANOS;
        brokerDone = groups.values().stream().allMatch(this::brokerDone);
      }
      return complete && brokerDone && !stage.consumers().anyHeld();
    }

    /** Work that the broker still holds may be a dead consumer's, which takes a lease to free. */
    Duration silence() {
      Duration timeout = stage.plan().parameters().get(Parameters.DRAIN_TIMEOUT);
      return brokerDone ? timeout : timeout.plus(stage.takeoverTime());
    }

    private boolean brokerDone(List<Member> members) {
      Probe.Work work;
      try {
        work =
            members
                .get(0)
                .group()
                .map(group -> stage.probeOf(group).workLeft(group))
                .orElse(Probe.Work.UNKNOWN);
      } catch (TransportException e) {
        stage.requireHealthyBrokers();
        return false;
      }
      if (work != Probe.Work.UNKNOWN) {
        return work == Probe.Work.NONE;
      }
      boolean seen = members.stream().anyMatch(member -> member.hasSeenMarker(firstMarker));
      if (!seen) {
        nudge();
      }
      return seen && !redeliveryIsDue();
    }

    /**
     * A marker can overtake a dead consumer's work, which only comes when its lease has run out.
     */
    private boolean redeliveryIsDue() {
      return stage.faults().count() > 0
          && !stage.faults().isOpen()
          && stage.tally().repeats() == 0
          && stage.plan().rules().stream()
              .anyMatch(
                  rule ->
                      rule.anomaly() == Anomaly.DUPLICATES
                          && rule.level() == Expectation.Rule.REQUIRED);
    }
  }
}
