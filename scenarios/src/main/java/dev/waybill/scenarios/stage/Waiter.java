package dev.waybill.scenarios.stage;

import dev.waybill.brokers.process.Patience;
import dev.waybill.scenarios.client.Background;
import dev.waybill.transport.spi.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits for conditions for as long as the cell makes progress, however slow the machine. */
public final class Waiter {
  private static final long POLL_NANOS = Duration.ofMillis(15).toNanos();
  // A poll that took longer means that we were not running, which is not the broker's silence.
  private static final long LONGEST_POLL_NANOS = Duration.ofMillis(500).toNanos();
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Tally tally;
  private final Duration lease;
  private volatile long lastCheckNanos = System.nanoTime();
  private final List<Supplier<Optional<String>>> alarms = new CopyOnWriteArrayList<>();

  Waiter(Tally tally, Duration lease) {
    this.tally = tally;
    this.lease = lease;
  }

  /** Adds a check that ends every wait, when it has something to say. */
  public void watch(Supplier<Optional<String>> alarm) {
    alarms.add(alarm);
  }

  /** Waits for something that must come. {@code what} follows "waiting for". */
  public void until(String what, BooleanSupplier condition) {
    Duration patience = PATIENCE.plus(lease);
    if (!untilQuiet(() -> patience, condition)) {
      throw new InconclusiveException(
          "Nothing happened for "
              + Durations.format(patience)
              + " while waiting for "
              + what
              + ".");
    }
  }

  /** Waits for the condition and returns true, or for that long a silence and returns false. */
  public boolean untilQuiet(Supplier<Duration> silence, BooleanSupplier condition) {
    long events = -1;
    long news = -1;
    long quietNanos = 0;
    long staleNanos = 0;
    long last = System.nanoTime();
    while (true) {
      checkAlarms();
      if (condition.getAsBoolean()) {
        return true;
      }
      LockSupport.parkNanos(POLL_NANOS);
      long now = System.nanoTime();
      long passed = Math.min(now - last, LONGEST_POLL_NANOS);
      last = now;
      quietNanos = tally.events() == events ? quietNanos + passed : 0;
      staleNanos = tally.news() == news ? staleNanos + passed : 0;
      events = tally.events();
      news = tally.news();
      long limit = silence.get().toNanos();
      if (quietNanos >= limit) {
        return false;
      }
      if (staleNanos >= 3 * limit) {
        throw new InconclusiveException(
            "The deadline came while messages were still arriving, none of them new.");
      }
    }
  }

  /** Lets a length of time pass that is part of the scenario. */
  public void pass(Duration time) {
    passUntil(System.nanoTime() + time.toNanos());
  }

  void passUntil(long nanoTime) {
    for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
      checkAlarms();
      LockSupport.parkNanos(Math.min(left, LONGEST_POLL_NANOS));
    }
  }

  /**
   * Runs the work on a thread of its own, and gives it up if it is stuck in a call with no time
   * limit. {@code whenQuiet} runs after each second in which nothing happened.
   */
  public void supervise(Runnable work, Runnable whenQuiet) {
    CompletableFuture<Void> running = Background.run("steps", work);
    long limit = PATIENCE.multipliedBy(3).plus(lease).toNanos();
    long events = tally.events();
    while (!Patience.within(Duration.ofSeconds(1), running::isDone)) {
      if (tally.events() == events) {
        whenQuiet.run();
      }
      events = tally.events();
      if (System.nanoTime() - lastCheckNanos > limit) {
        throw new InconclusiveException(
            "A client's call has not returned for "
                + Durations.format(Duration.ofNanos(limit))
                + ".");
      }
    }
    Background.result(running);
  }

  void checkAlarms() {
    lastCheckNanos = System.nanoTime();
    for (Supplier<Optional<String>> alarm : alarms) {
      alarm
          .get()
          .ifPresent(
              reason -> {
                throw new InconclusiveException(reason);
              });
    }
  }
}
