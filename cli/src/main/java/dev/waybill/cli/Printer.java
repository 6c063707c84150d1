package dev.waybill.cli;

import dev.waybill.cli.lines.MessageSink;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Backoff;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Prints a receiver's messages. It runs its own loop, since the handler loop acknowledges a message
 * when the handler returns, and that would take a write for each line.
 */
final class Printer {
  private static final Duration LONGEST_FETCH = Duration.ofSeconds(1);

  private final Receiver receiver;
  private final MessageSink sink;
  private final PrintWriter err;
  private long remaining;
  private volatile boolean stopped;
  private volatile boolean writing;
  private @Nullable TransportException outage;

  Printer(Receiver receiver, MessageSink sink, PrintWriter err, long count) {
    this.receiver = receiver;
    this.sink = sink;
    this.err = err;
    this.remaining = count;
  }

  void stop() {
    stopped = true;
    receiver.wakeup();
  }

  /**
   * {@code probe} throws if the broker is out of reach, so that an outage is not taken for
   * idleness.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The renewal reports its own failures.
  void run(Optional<Duration> idle, Runnable probe) throws IOException {
    ScheduledExecutorService renewer = Executors.newSingleThreadScheduledExecutor();
    long interval = Math.max(1, receiver.renewalInterval().toMillis());
    renewer.scheduleWithFixedDelay(
        this::renewWhileWriting, interval, interval, TimeUnit.MILLISECONDS);
    try {
      printUntilIdle(idle.map(Duration::toNanos).orElse(Long.MAX_VALUE));
      if (outage != null && !stopped) {
        // An empty fetch proves nothing: the adapter may have been waiting to reconnect.
        probe.run();
      }
      print(receiver.drain());
    } finally {
      renewer.shutdown();
    }
  }

  private void printUntilIdle(long idleNanos) throws IOException {
    Backoff backoff = Backoff.forReconnecting();
    long lastMessage = System.nanoTime();
    boolean idle = false;
    while (!idle && remaining > 0 && !stopped) {
      long left = Math.max(0, idleNanos - (System.nanoTime() - lastMessage));
      // Only a fetch that finds nothing ends it: this process may itself have been paused.
      idle = left == 0;
      try {
        Fetched fetched = receiver.fetch(Duration.ofNanos(Math.min(left, LONGEST_FETCH.toNanos())));
        fetched.gaps().forEach(gap -> err.println(gap.describe()));
        if (!fetched.deliveries().isEmpty()) {
          outage = null;
          backoff.reset();

          print(fetched.deliveries());
          lastMessage = System.nanoTime();
          idle = false;
        }
      } catch (TransportException e) {
        if (outage == null || !Objects.equals(outage.getMessage(), e.getMessage())) {
          err.println(e.getMessage() + " Trying again.");
        }
        outage = e;
        LockSupport.parkNanos(backoff.next().toNanos());
      }
    }
  }

  private void print(List<Delivery> deliveries) throws IOException {
    int wanted = (int) Math.min(remaining, deliveries.size());
    int printed = 0;
    writing = true;
    try {
      while (printed < wanted) {
        printed += sink.write(deliveries.subList(printed, wanted));
      }
    } finally {
      remaining -= printed;
      endWriting();
      receiver.acknowledge(deliveries.subList(0, printed));
      receiver.release(deliveries.subList(printed, deliveries.size()));
    }
  }

  /** Waits for a renewal in progress, so that only one thread uses the receiver. */
  private synchronized void endWriting() {
    writing = false;
  }

  /** A slow reader, such as a pager, must not cost us the messages that wait for it. */
  private synchronized void renewWhileWriting() {
    try {
      if (writing) {
        receiver.renew();
      }
    } catch (TransportException e) {
      err.println(e.getMessage() + " Trying again.");
    }
  }
}
