package dev.waybill.transport;

import dev.waybill.transport.spi.Durations;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Looks after a loop's deliveries while its handlers are busy: acknowledges those that are done,
 * renews the rest, and interrupts an attempt that has run out of time.
 */
final class LeaseKeeper implements Runnable {
  private static final Duration LONGEST_TICK = Duration.ofMillis(100);

  private final Holdings holdings;
  private final List<AttemptTimer> timers;
  private final Listener listener;
  private final Duration handlerTimeout;
  private final StopSignal stop = new StopSignal();
  private final AtomicBoolean loopCameRound = new AtomicBoolean();

  LeaseKeeper(
      Holdings holdings, List<AttemptTimer> timers, Listener listener, Duration handlerTimeout) {
    this.holdings = holdings;
    this.timers = timers;
    this.listener = listener;
    this.handlerTimeout = handlerTimeout;
  }

  @Override
  public void run() {
    Duration tick =
        Collections.min(
            List.of(
                LONGEST_TICK,
                holdings.renewalInterval().dividedBy(4),
                handlerTimeout.dividedBy(4)));
    while (stop.pause(tick)) {
      interruptLateAttempts();
      if (!loopCameRound.getAndSet(false) && holdings.pending() > 0) {
        tend();
      }
    }
  }

  /** The fetching thread does the keeper's work between fetches, and so keeps it off the lock. */
  void tendFromLoop() {
    loopCameRound.set(true);
    tend();
  }

  boolean anyOverdue() {
    for (AttemptTimer timer : timers) {
      if (timer.isOverdue()) {
        return true;
      }
    }
    return false;
  }

  boolean anyOverdueBy(Duration grace) {
    return timers.stream().anyMatch(timer -> timer.isOverdueBy(grace, System.nanoTime()));
  }

  void stop() {
    stop.raise();
  }

  private void tend() {
    holdings.acknowledgeFinished();
    if (!anyOverdue()) {
      holdings.renewIfDue(System.nanoTime());
    }
  }

  private void interruptLateAttempts() {
    long now = System.nanoTime();
    for (AttemptTimer timer : timers) {
      if (timer.interruptIfLate(now)) {
        listener.error(
            new TimeoutException(
                "A handler ran past handler-timeout="
                    + Durations.format(handlerTimeout)
                    + " and was interrupted. Until it returns, other consumers may take this one's messages."));
      }
    }
  }
}
