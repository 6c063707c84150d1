package dev.waybill.benchmarks.peers;

import dev.waybill.scenarios.bench.Pipeline;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** What the peers share: a topic of their own, consumer threads, and things to close. */
abstract class Peer implements Pipeline {
  /** Messages to a flush and to a read, which is our own default on Redis. */
  static final int BATCH = 1000;

  static final Duration BLOCK = Duration.ofMillis(100);

  final String topic = "waybill-bench-" + UUID.randomUUID();
  final Sink sink;

  private final List<CompletableFuture<?>> loops = new ArrayList<>();
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private volatile boolean closed;

  Peer(Sink sink) {
    this.sink = sink;
  }

  /** Runs a step over and over on a thread of its own, until the close. */
  final void loop(Runnable step) {
    loops.add(
        CompletableFuture.runAsync(
            () -> {
              try {
                while (!closed) {
                  step.run();
                }
              } catch (RuntimeException e) {
                sink.failed(e);
              }
            },
            work -> new Thread(work, "peer-consumer").start()));
  }

  /** These run last first, once the loops have ended. */
  final void onClose(Runnable closer) {
    closers.push(closer);
  }

  /** For a client that has no separate ack. */
  final void consumed(byte[] value) {
    sink.handled(value);
    sink.acknowledged(1);
  }

  @Override
  public final void close() {
    closed = true;
    loops.forEach(CompletableFuture::join);
    closers.forEach(Runnable::run);
  }
}
