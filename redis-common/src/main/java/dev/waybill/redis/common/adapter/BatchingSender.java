package dev.waybill.redis.common.adapter;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.SharedLinks;
import dev.waybill.transport.spi.Backoff;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.Sender;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * Sends whatever has gathered each time the I/O thread gets to it, so a lone message leaves at once
 * and a flood leaves in large batches.
 *
 * <p>What was written to a link that broke is unknown and never sent again. What was not yet
 * written waits for a new link, for up to the timeout, and is then rejected.
 */
final class BatchingSender implements Sender {
  private static final int BATCHES_IN_FLIGHT = 4;
  private static final int BATCH_MESSAGES = 2048;
  private static final int BATCH_BYTES = 512 * 1024;

  private final Destination destination;
  private final Replication replication;
  private final SharedLinks links;
  private final ScheduledExecutorService ioThread;
  private final Duration timeout;

  // Guarded by this.
  private final Queue<PendingPublish> waiting = new ArrayDeque<>();
  private final List<PublishBatch> inFlight = new ArrayList<>();
  private boolean drainIsComing;
  private boolean closed;

  // These belong to the I/O thread.
  private final Backoff backoff = Backoff.forReconnecting();
  private @Nullable Link link;
  private boolean connecting;

  BatchingSender(
      Destination destination, Replication replication, SharedLinks links, Duration timeout) {
    this.destination = destination;
    this.replication = replication;
    this.links = links;
    this.ioThread = links.ioThread();
    this.timeout = timeout;
  }

  @Override
  public void send(PendingPublish publish) {
    boolean refused;
    synchronized (this) {
      refused = closed;
      if (!refused) {
        waiting.add(publish);
        if (drainIsComing) {
          return;
        }
        drainIsComing = true;
      }
    }
    if (refused) {
      publish.reject("The publisher is closed.", null);
      return;
    }
    try {
      ioThread.execute(this::drain);
    } catch (RejectedExecutionException transportClosed) {
      close();
    }
  }

  @Override
  public void close() {
    List<PublishBatch> unanswered;
    synchronized (this) {
      closed = true;
      unanswered = List.copyOf(inFlight);
    }
    unanswered.forEach(batch -> batch.abandon("The publisher closed before Redis answered."));
    rejectWaiting("The publisher closed before the message was sent.", null);
  }

  /** Whenever this stops with messages waiting, a reply or a new link will call it again. */
  private void drain() {
    while (!connecting) {
      Link open = link != null && link.isOpen() ? link : null;
      List<PendingPublish> publishes;
      long bytes = 0;
      synchronized (this) {
        drainIsComing = !waiting.isEmpty();
        // A new link must not overtake answers that are still due on the old one.
        if (waiting.isEmpty() || inFlight.size() >= (open == null ? 1 : BATCHES_IN_FLIGHT)) {
          return;
        }
        int most = open == null ? 0 : Math.min(waiting.size(), BATCH_MESSAGES);
        publishes = new ArrayList<>(most);
        while (publishes.size() < most && bytes < BATCH_BYTES) {
          PendingPublish publish = waiting.remove();
          publishes.add(publish);
          bytes += publish.message().size();
        }
      }
      if (open == null) {
        connecting = true;
        connect(System.nanoTime() + timeout.toNanos());
      } else {
        write(open, new PublishBatch(publishes, bytes, destination, replication));
      }
    }
  }

  private void write(Link open, PublishBatch batch) {
    synchronized (this) {
      inFlight.add(batch);
    }
    // Not inline: callers' callbacks must not run in the middle of a link's own work.
    var unused = open.send(batch.request()).thenAcceptAsync(r -> answered(batch, r), ioThread);
  }

  private void answered(PublishBatch batch, Replies replies) {
    synchronized (this) {
      inFlight.remove(batch);
    }
    drain();
    if (replies.sent()) {
      batch.settle(replies);
    } else {
      String why = "The connection to Redis broke before the message was sent.";
      PendingPublish.rejectAll(batch.publishes(), why, replies.failure());
    }
  }

  private void connect(long deadlineNanos) {
    var unused =
        links
            .to(destination.key())
            .whenCompleteAsync(
                (made, failure) -> connected(made, failure, deadlineNanos), ioThread);
  }

  private void connected(@Nullable Link made, @Nullable Throwable failure, long deadlineNanos) {
    long leftNanos = deadlineNanos - System.nanoTime();
    if (failure == null) {
      backoff.reset();
      link = made;
    } else if (leftNanos > 0 && !isClosed()) {
      long pauseNanos = Math.min(backoff.next().toNanos(), leftNanos);
      var unused = ioThread.schedule(() -> connect(deadlineNanos), pauseNanos, NANOSECONDS);
      return;
    } else {
      Throwable cause = RedisServer.failureOf(failure);
      rejectWaiting(cause.getMessage() + " The message was not sent.", cause);
    }
    connecting = false;
    drain();
  }

  private synchronized boolean isClosed() {
    return closed;
  }

  private void rejectWaiting(String why, @Nullable Throwable cause) {
    List<PendingPublish> unsent;
    synchronized (this) {
      unsent = new ArrayList<>(waiting);
      waiting.clear();
    }
    PendingPublish.rejectAll(unsent, why, cause);
  }
}
