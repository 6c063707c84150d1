package dev.waybill.transport;

import static java.util.Objects.requireNonNull;

import dev.waybill.transport.PublishException.Outcome;
import dev.waybill.transport.spi.PendingPublish;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Bounds and counts one topic's publishes in flight.
 *
 * <p>Publishers count admissions under the monitor, and the adapter counts outcomes in atomics.
 * Neither reads the other's numbers until the window looks full, so in the common case neither
 * waits for the other.
 */
final class Window {
  /** A waiter is woken once a quarter is free. It looks sooner, in case the rest are stuck. */
  private static final long RECHECK_MILLIS = 10;

  /** Every failure so far. {@code last} is the latest. */
  record Failures(long rejected, long unknown, @Nullable PublishException last) {

    Failures plus(PublishException failure) {
      return failure.outcome() == Outcome.REJECTED
          ? new Failures(rejected + 1, unknown, failure)
          : new Failures(rejected, unknown + 1, failure);
    }
  }

  private final int maxMessages;
  private final long maxBytes;
  private final AtomicLong settledMessages = new AtomicLong();
  private final AtomicLong settledBytes = new AtomicLong();
  private final AtomicReference<Failures> failures =
      new AtomicReference<>(new Failures(0, 0, null));
  private final List<Cohort> sealed = new ArrayList<>();
  private volatile long wakeAtSettled = Long.MAX_VALUE;

  private Cohort open = new Cohort(0);
  private long admittedMessages;
  private long messageRoom;
  private long admittedBytes;
  private long byteRoom;
  private boolean closed;

  Window(int maxMessages, long maxBytes) {
    this.maxMessages = maxMessages;
    this.maxBytes = maxBytes;
  }

  /** Waits for room, and returns where the outcome is to be booked. */
  synchronized PendingPublish.Account admit(long size) throws InterruptedException {
    if (messageRoom == 0 || byteRoom < size) {
      awaitRoom(size);
    }
    if (closed) {
      throw new IllegalStateException("The transport is closed.");
    }
    messageRoom--;
    byteRoom -= size;
    admittedMessages++;
    admittedBytes += size;
    return open;
  }

  /** Waits for the outcome of everything admitted so far, however much is admitted meanwhile. */
  synchronized void awaitOutcomes() throws InterruptedException {
    long upTo = admittedMessages;
    open.size = upTo - open.first;
    sealed.add(open);
    open = new Cohort(upTo);
    while (true) {
      sealed.removeIf(Cohort::isSettled);
      if (sealed.isEmpty() || sealed.get(0).first >= upTo) {
        return;
      }
      wait();
    }
  }

  synchronized void close() {
    closed = true;
  }

  void failed(PublishException failure) {
    failures.updateAndGet(sofar -> sofar.plus(failure));
  }

  Failures failures() {
    return requireNonNull(failures.get());
  }

  private void awaitRoom(long size) throws InterruptedException {
    while (true) {
      long settled = settledMessages.get();
      long inFlight = admittedMessages - settled;
      messageRoom = maxMessages - inFlight;
      byteRoom = maxBytes - (admittedBytes - settledBytes.get());
      if (inFlight == 0 || (messageRoom > 0 && byteRoom >= size)) {
        return;
      }
      wakeAtSettled = settled + Math.max(1, inFlight / 4);
      if (settledMessages.get() == settled) {
        wait(RECHECK_MILLIS);
      }
    }
  }

  private synchronized void wakeWaiters() {
    wakeAtSettled = Long.MAX_VALUE;
    notifyAll();
  }

  /** The publishes between two flushes. Outcomes come in any order, so a total would not do. */
  private final class Cohort implements PendingPublish.Account {
    private final long first;
    private final AtomicLong settled = new AtomicLong();
    private volatile long size = Long.MAX_VALUE;

    Cohort(long first) {
      this.first = first;
    }

    boolean isSettled() {
      return settled.get() == size;
    }

    @Override
    public void failed(PublishException failure) {
      Window.this.failed(failure);
    }

    @Override
    public void settled(int messages, long bytes) {
      settledBytes.addAndGet(bytes);
      long total = settledMessages.addAndGet(messages);
      if (settled.addAndGet(messages) == size || total >= wakeAtSettled) {
        wakeWaiters();
      }
    }
  }
}
