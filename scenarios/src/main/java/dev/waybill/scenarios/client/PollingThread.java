package dev.waybill.scenarios.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Runs a raw consumer's loop. Closing lets it finish what there is to read. */
final class PollingThread implements AutoCloseable {
  private static final Duration PAUSE_AFTER_ERROR = Duration.ofMillis(100);

  private final CompletableFuture<Void> ended;
  private volatile boolean stopping;

  PollingThread(RawConsumer.Poll poll, Consumer<Signal> signals) {
    ended = Background.run("raw-consumer", () -> loop(poll, signals));
  }

  private void loop(RawConsumer.Poll poll, Consumer<Signal> signals) {
    boolean more = true;
    while (more) {
      boolean last = stopping;
      try {
        more = poll.once() || !last;
      } catch (InterruptedException e) {
        return;
      } catch (RuntimeException e) {
        signals.accept(Signal.note(e.toString()));
        LockSupport.parkNanos(PAUSE_AFTER_ERROR.toNanos());
        more = !last;
      }
    }
  }

  @Override
  public void close() {
    stopping = true;
    ended.join();
  }
}
