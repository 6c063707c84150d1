package dev.waybill.scenarios.bench;

import dev.waybill.ledger.results.Benchmark;
import dev.waybill.ledger.results.Latency;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Drives a pipeline from the calling thread. The publisher stays a bounded way ahead of the
 * consumers, and the clock runs until they have caught up, so the rate is end to end.
 */
public final class LoadGenerator {
  /** A phase on a broker that keeps everything ends early rather than store more than this. */
  private static final long PHASE_BYTES = 1L << 30;

  /** Under Redis's 32 MiB limit for a subscriber, so that Pub/Sub is measured and not cut off. */
  private static final long AHEAD_BYTES = 12 << 20;

  private static final int AHEAD_MESSAGES = Arrivals.TIMED / 2;
  private static final int OVERHEAD_BYTES = 64;
  private static final long POLL_NANOS = 200_000;

  /** Parking overshoots by about this much, which would be counted as latency. */
  private static final long SPIN_NANOS = 150_000;

  private final Load load;
  private final Duration silence;
  private final Messages messages;
  private final Arrivals arrivals;
  private final long wireSize;
  private final long ahead;
  private long sent;
  private long writtenOff;

  /** {@code silence} is how long nothing must arrive before what is missing is given up on. */
  LoadGenerator(Load load, Duration silence) {
    this.load = load;
    this.silence = silence;
    messages = new Messages(load);
    wireSize = messages.numbered(0).size() + OVERHEAD_BYTES;
    ahead = Math.max(2, Math.min(AHEAD_MESSAGES, AHEAD_BYTES / wireSize));
    arrivals = new Arrivals(messages, load.rate().isPresent() || ahead < 1024);
  }

  /** Opens a pipeline, measures it and closes it. */
  public static Benchmark measure(
      String target, Load load, Function<Pipeline.Sink, Pipeline> opener) {
    return new LoadGenerator(load, Duration.ofSeconds(15)).run(target, opener);
  }

  Benchmark run(String target, Function<Pipeline.Sink, Pipeline> opener) {
    double rate;
    try (Pipeline pipeline = opener.apply(arrivals)) {
      phase(pipeline, load.warmup());
      arrivals.micros().reset();
      long before = arrivals.progress();
      long began = System.nanoTime();
      long ended = phase(pipeline, load.duration());
      rate = (arrivals.progress() - before) * 1e9 / Math.max(1, ended - began);
    }
    Latency latency =
        arrivals.micros().getTotalCount() == 0 ? null : Latency.ofMicros(arrivals.micros());
    return new Benchmark(
        target, (int) load.size(), rate, arrivals.missingOf(sent), arrivals.duplicates(), latency);
  }

  /** Returns when the phase ended: at its last ack, or when its next send would have been due. */
  private long phase(Pipeline pipeline, Duration length) {
    long began = System.nanoTime();
    long first = sent;
    long last = pipeline.accumulates() ? first + PHASE_BYTES / wireSize : Long.MAX_VALUE;
    long allowed = sent;
    long due = began;
    for (; sent < last; sent++) {
      if (sent >= allowed) {
        allowed = awaitRoom(pipeline);
      }
      if (arrivals.isTimed(sent)) {
        due =
            load.rate().isPresent()
                ? began + (long) ((sent - first) * 1e9 / load.rate().get())
                : System.nanoTime();
        if (sent > first && Math.max(due - began, System.nanoTime() - began) >= length.toNanos()) {
          break;
        }
        awaitTime(pipeline, due);
        arrivals.time(sent, due);
      }
      arrivals.expect(sent);
      pipeline.publish(messages.numbered(sent));
    }
    pipeline.flush();
    return began + Math.max(due - began, awaitProgress(sent) - began);
  }

  /** Returns the number up to which messages may be sent. */
  private long awaitRoom(Pipeline pipeline) {
    if (sent - done() >= ahead * 3 / 4) {
      pipeline.pause();
      awaitProgress(sent - ahead * 3 / 4);
    }
    return done() + ahead;
  }

  /** Returns the time of the last progress. After a long silence, the rest are written off. */
  private long awaitProgress(long goal) {
    long lastProgress = System.nanoTime();
    long known = done();
    while (known < goal) {
      LockSupport.parkNanos(POLL_NANOS);
      long now = done();
      if (now > known) {
        known = now;
        lastProgress = System.nanoTime();
      } else if (System.nanoTime() - lastProgress > silence.toNanos()) {
        writtenOff += sent - known;
        break;
      }
    }
    return lastProgress;
  }

  private long done() {
    if (Thread.currentThread().isInterrupted()) {
      throw new TransportException("The benchmark was interrupted.");
    }
    return arrivals.progress() + writtenOff;
  }

  private void awaitTime(Pipeline pipeline, long due) {
    if (due - System.nanoTime() > 0) {
      pipeline.pause();
      for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
        LockSupport.parkNanos(left - SPIN_NANOS);
        done();
      }
    }
  }
}
