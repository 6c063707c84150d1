package dev.waybill.scenarios.bench;

import dev.waybill.transport.TransportException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.LongStream;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** Checks off each message as consumers handle it, and times those that the publisher asks for. */
final class Arrivals implements Pipeline.Sink {
  /** The most timed messages that may be under way at once. */
  static final int TIMED = 1 << 17;

  private static final int PAGE_BITS = 22;
  private static final int PAGES = 1 << 16;

  private final Messages messages;
  private final int timedShift;
  private final AtomicReferenceArray<AtomicLongArray> seen = new AtomicReferenceArray<>(PAGES);
  private final AtomicLongArray dueNanos = new AtomicLongArray(TIMED);
  private final Histogram micros = new ConcurrentHistogram(TimeUnit.HOURS.toMicros(1), 3);
  private final LongAdder acknowledged = new LongAdder();
  private final LongAdder duplicates = new LongAdder();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  /**
   * Unless {@code timesAll}, one in 64 is timed: reading the clock would cost a tenth of the speed.
   */
  Arrivals(Messages messages, boolean timesAll) {
    this.messages = messages;
    this.timedShift = timesAll ? 0 : 6;
  }

  boolean isTimed(long number) {
    return (number & ((1 << timedShift) - 1)) == 0;
  }

  /** Call before publishing, for numbers from 0 up. */
  void expect(long number) {
    if ((number & ((1 << PAGE_BITS) - 1)) == 0) {
      seen.set((int) (number >> PAGE_BITS), new AtomicLongArray((1 << PAGE_BITS) / Long.SIZE));
    }
  }

  void time(long number, long due) {
    dueNanos.set(slotOf(number), due);
  }

  @Override
  public void handled(byte[] value) {
    long number = messages.numberOf(value);
    AtomicLongArray page =
        number >>> PAGE_BITS < PAGES ? seen.get((int) (number >> PAGE_BITS)) : null;
    if (page == null) {
      failed(
          new TransportException(
              "A message of " + value.length + " bytes arrived that was never sent."));
      return;
    }

    long bit = 1L << number;
    if ((page.getAndAccumulate(wordOf(number), bit, (bits, mask) -> bits | mask) & bit) != 0) {
      duplicates.increment();
    } else if (isTimed(number)) {
      micros.recordValue((System.nanoTime() - dueNanos.get(slotOf(number))) / 1000);
    }
  }

  @Override
  public void acknowledged(int count) {
    acknowledged.add(count);
  }

  @Override
  public void failed(Throwable cause) {
    failure.compareAndSet(null, cause);
  }

  /** Messages acknowledged so far, less the repeats. */
  long progress() {
    Throwable cause = failure.get();
    if (cause != null) {
      throw new TransportException(
          "A consumer failed, so there is no figure. " + cause.getMessage(), cause);
    }
    return acknowledged.sum() - duplicates.sum();
  }

  long duplicates() {
    return duplicates.sum();
  }

  /** How many of the first {@code sent} numbers were never handled. */
  long missingOf(long sent) {
    return LongStream.range(0, sent).filter(number -> !wasHandled(number)).count();
  }

  Histogram micros() {
    return micros;
  }

  private boolean wasHandled(long number) {
    return (seen.get((int) (number >> PAGE_BITS)).get(wordOf(number)) & (1L << number)) != 0;
  }

  private static int wordOf(long number) {
    return (int) (number & ((1 << PAGE_BITS) - 1)) / Long.SIZE;
  }

  private int slotOf(long number) {
    return (int) (number >> timedShift) & (TIMED - 1);
  }
}
