package dev.waybill.redis.common.adapter;

import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Backoff;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one key on a connection of its own, one {@link Step} at a time.
 *
 * <p>A subclass says what the steps are. This class sends them without blocking, and after a
 * failure reconnects with back-off and has the subclass join again. A step outlives a fetch that
 * ends first, so no reply is ever abandoned. Everything runs on the receiver's thread.
 */
public abstract class Feed<D extends FeedDelivery> {
  /** How long a read blocks in Redis. A clean stop waits this out, so it is short. */
  protected static final Duration BLOCK = Duration.ofMillis(200);

  /** Redis looks for blocked reads that have run out only ten times a second. */
  private static final Duration BLOCK_SURELY_OVER = BLOCK.plusMillis(150);

  private record Pending(Step step, CompletableFuture<Replies> replies) {}

  protected final RedisServer server;
  protected final String key;
  protected final Inbox<D> inbox;

  private final Settlements settlements;
  private final Backoff backoff = Backoff.forReconnecting();
  private volatile Runnable doorbell = () -> {};
  private @Nullable CompletableFuture<Link> connecting;
  private @Nullable Link link;
  private @Nullable Pending pending;
  private @Nullable TransportException failure;
  private long resumeAtNanos = System.nanoTime();
  private boolean joined;
  private boolean everJoined;

  protected Feed(RedisServer server, String key, Class<D> deliveryType) {
    this.server = server;
    this.key = key;
    this.inbox = new Inbox<>(deliveryType);
    this.settlements = new Settlements(server, key, () -> doorbell.run());
  }

  /** The first step on a new link and after {@link #rejoin}. Earlier settlements precede it. */
  protected abstract Step join(Link link);

  /** The next step towards at most {@code room} more deliveries; at least 1, if steps take any. */
  protected abstract Step read(int room);

  /** Acknowledges deliveries, of which there is at least one, usually by {@link #settle}. */
  protected void acknowledge(List<D> deliveries) {}

  /** Hands back deliveries, of which there is at least one. */
  protected void release(List<D> deliveries) {}

  /** Extends the lease, and revokes what was lost. It may block. */
  protected void renew() {}

  /** Hands back whatever is unsettled and leaves the group. It may block. */
  protected void leave() {}

  /** Moves to the inbox what has arrived outside any step. */
  protected void gather() {}

  /** Whether what is ready is lost unless it is handled before closing. It may block. */
  protected boolean stopReading() {
    return false;
  }

  /**
   * Whether steps take messages, so that they need room, and closing must await the one in progress
   * and then {@link #leave}.
   */
  protected boolean holdsAnythingInRedis() {
    return true;
  }

  /** Sends a request that is harmless to repeat, and repeats it until Redis confirms it. */
  protected final void settle(Request request, int messages) {
    // Nothing can pass a blocked read, so then it goes by another connection.
    settlements.send(request, messages, pending == null && isConnected() ? link : null);
  }

  /** Makes {@link #join} the next step. */
  protected final void rejoin() {
    joined = false;
  }

  /** Whether a join has ever succeeded, not counting one whose replies are being taken in. */
  protected final boolean hasJoinedBefore() {
    return everJoined;
  }

  /** Takes no step for a while. */
  protected final void pause(Duration time) {
    resumeAtNanos = System.nanoTime() + time.toNanos();
  }

  /** Wakes a fetch that is waiting. Any thread may call this. */
  protected final void ring() {
    doorbell.run();
  }

  /** Waits for the step in progress, if there is one, and takes in its replies. */
  protected final void awaitStep() {
    if (pending != null) {
      pending.replies().join();
    }
    collect();
  }

  final void ringWith(Runnable bell) {
    doorbell = bell;
  }

  /** Takes in what has happened, without blocking. */
  final void collect() {
    Pending done = pending != null && pending.replies().isDone() ? pending : null;
    try {
      if (done != null) {
        pending = null;
        complete(done);
      } else if (pending == null && link != null && link.ended().isDone()) {
        throw link.ended().join();
      }
    } catch (TransportException e) {
      disconnect(e);
      // On a link that only went silent, the read may yet take a message after recovery looked.
      if (done != null && !done.step().request().blockTime().isZero()) {
        resumeAtNanos += BLOCK_SURELY_OVER.toNanos();
      }
    }
    TransportException unsettled = settlements.collect();
    if (unsettled != null) {
      failure = unsettled;
      if (isDue()) {
        pause(backoff.next());
      }
    }
    if (!inbox.hasReady()) {
      gather();
    }
  }

  /** Starts the next step, if one is due, without blocking. */
  final void advance(int room) {
    Link open = pending == null && isDue() ? connection() : null;
    if (open == null) {
      return;
    }
    settlements.resendFailed(open);
    if (!settlements.precede(open)) {
      return;
    }
    if (!joined) {
      start(open, joining(join(open)));
    } else if ((room > 0 || !holdsAnythingInRedis()) && !inbox.hasReady()) {
      start(open, read(Math.min(room, inbox.readSize())));
    }
  }

  /** How long until {@link #advance} has work that no doorbell will announce. */
  final long nanosUntilDue(long sinceNanos) {
    return resumeAtNanos - sinceNanos > 0 ? resumeAtNanos - System.nanoTime() : Long.MAX_VALUE;
  }

  final void throwFailure() {
    TransportException unreported = failure;
    failure = null;
    if (unreported != null) {
      throw unreported;
    }
  }

  final int unconfirmed() {
    return inbox.held() + settlements.messages();
  }

  final void acknowledgeHeld(List<? extends Delivery> deliveries) {
    List<D> held = inbox.settle(deliveries);
    if (!held.isEmpty()) {
      acknowledge(held);
    }
  }

  final void releaseHeld(List<? extends Delivery> deliveries) {
    List<D> held = inbox.settle(deliveries);
    if (!held.isEmpty()) {
      release(held);
    }
  }

  final List<Delivery> renewHeld() {
    collect();
    settlements.resendFailed(null);
    renew();
    return inbox.takeRevoked();
  }

  final void stop() {
    if (!holdsAnythingInRedis()) {
      return;
    }
    // Closing a link on which a read is blocked could lose the message being handed to it.
    awaitStep();
    settlements.finish();
    if (everJoined) {
      leave();
      settlements.finish();
    }
  }

  final void hangUp() {
    if (connecting != null) {
      var unused = connecting.thenAccept(Link::close);
    }
    if (link != null) {
      link.close();
      link = null;
    }
  }

  private boolean isDue() {
    return System.nanoTime() - resumeAtNanos >= 0;
  }

  private boolean isConnected() {
    return link != null && link.isOpen();
  }

  private Step joining(Step join) {
    return new Step(
        join.request(),
        replies -> {
          joined = true;
          join.then().accept(replies);
          everJoined = true;
        });
  }

  private void start(Link open, Step step) {
    pending = new Pending(step, open.send(step.request()));
    var unused = pending.replies().thenRun(doorbell);
  }

  private void complete(Pending done) {
    // A join does not count, or a read that is always refused would be retried at full speed.
    boolean wasReading = joined;
    done.step().then().accept(done.replies().join());
    if (wasReading && joined) {
      backoff.reset();
    }
  }

  private @Nullable Link connection() {
    if (link == null && connecting == null) {
      connecting = server.connect(key);
      var unused = connecting.whenComplete((made, failed) -> ring());
    }
    if (connecting != null && connecting.isDone()) {
      CompletableFuture<Link> attempt = connecting;
      connecting = null;
      try {
        link = attempt.join();
        var unused = link.ended().thenRun(doorbell);
      } catch (CompletionException e) {
        disconnect(RedisServer.failureOf(e));
      }
    }
    return link;
  }

  private void disconnect(TransportException why) {
    hangUp();
    joined = false;
    failure = new TransportException("Could not read '" + key + "'. " + why.getMessage(), why);
    pause(backoff.next());
  }
}
