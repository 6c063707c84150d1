package dev.waybill.redis.list;

import dev.waybill.redis.common.adapter.FeedDelivery;
import dev.waybill.redis.common.adapter.Step;
import dev.waybill.redis.common.adapter.SweepTimer;
import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.transport.Message;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Moves messages to a processing list, and removes them from it on ack. session.lua describes the
 * data.
 *
 * <p>Each connection is a new session with a list of its own. So a BLMOVE that an old connection
 * left armed can never put a message where an ack would remove it unseen.
 */
final class MoveFeed extends ListFeed<MoveFeed.Moved> {
  static final class Moved extends FeedDelivery {
    private final long index;
    private final int deliveries;

    private Moved(String topic, Message message, long index, int deliveries) {
      super(topic, message);
      this.index = index;
      this.deliveries = deliveries;
    }

    @Override
    public OptionalInt deliveryCount() {
      return OptionalInt.of(deliveries);
    }
  }

  private final String name;
  private final long leaseMillis;
  private final long furthestAhead;
  private final SweepTimer sweeps;
  private String session = "";
  private long nextIndex;

  /** Whether messages are coming one at a time. */
  private boolean trickling;

  /** A message that BLMOVE has moved and whose delivery count has yet to be looked up. */
  private @Nullable Reply uncounted;

  MoveFeed(RedisServer server, Subscription subscription, TransportUrl url) {
    super(server, subscription, url, Moved.class);
    name = subscription.consumerOrUnique();
    leaseMillis = url.get(CommonSettings.LEASE).toMillis();
    furthestAhead = 10L * url.get(CommonSettings.BATCH);
    sweeps = new SweepTimer(url.get(CommonSettings.LEASE));
  }

  /** What the last session held goes back to the List, so it is no longer the application's. */
  @Override
  protected Step join(Link link) {
    inbox.revokeAll();
    String next = UUID.randomUUID().toString();
    return new Step(
        Request.of(
            Scripts.JOIN.with(keys.forScript(next), next, leaseMillis, group, name, session)),
        replies -> {
          entered(replies.last());
          session = next;
          nextIndex = 0;
          uncounted = null;
        });
  }

  @Override
  protected Step read(int room) {
    if (uncounted != null) {
      return new Step(
          Request.of(run(Scripts.TAKE, nextIndex, room)),
          replies -> took(uncounted, replies.last()));
    }
    if (sweeps.takeTurn()) {
      return sweep();
    }
    if (isTooFarAhead()) {
      pause(BLOCK.dividedBy(4));
      return sweep();
    }
    return trickling ? awaitOne() : awaitBatch(room);
  }

  @Override
  protected void acknowledge(List<Moved> deliveries) {
    settle(Request.of(run(Scripts.SETTLE, "acknowledge", ranges(deliveries))), deliveries.size());
  }

  @Override
  protected void release(List<Moved> deliveries) {
    settle(Request.of(run(Scripts.SETTLE, "release", ranges(deliveries))), deliveries.size());
  }

  @Override
  protected void renew() {
    if (server.call(key, run(Scripts.SWEEP)).number() == 0) {
      // The next step finds the same, and joins again.
      inbox.revokeAll();
    }
  }

  @Override
  protected void leave() {
    settle(Request.of(run(Scripts.LEAVE)), inbox.unsettled().size());
  }

  /** Each ack behind a message that is still held leaves a tombstone in Redis until that goes. */
  private boolean isTooFarAhead() {
    List<Moved> held = inbox.unsettled();
    return !held.isEmpty() && nextIndex - held.get(0).index >= furthestAhead;
  }

  private Step sweep() {
    return new Step(Request.of(run(Scripts.SWEEP)), replies -> swept(replies.last()));
  }

  private void swept(Reply alive) {
    if (alive.number() == 0) {
      rejoin();
    }
  }

  /** A script cannot block. It runs the moment that BLMOVE returns, within the same round trip. */
  private Step awaitBatch(int room) {
    Request request = Request.of(blockingMove()).then(run(Scripts.TAKE, nextIndex, room));
    return new Step(
        request.blockingFor(BLOCK), replies -> took(movedIn(replies, 0), replies.get(1)));
  }

  /** The script goes before the wait, where it does not delay a lone message. */
  private Step awaitOne() {
    Request request =
        Request.of(run(Scripts.TAKE, nextIndex, 0))
            .then(blockingMove())
            .then("EXISTS", keys.marks())
            .then("LLEN", key);
    return new Step(request.blockingFor(BLOCK), this::tookOne);
  }

  private void tookOne(Replies replies) {
    Reply first = movedIn(replies, 1);
    boolean mayBeMarked = replies.get(2).number() > 0;
    trickling = !mayBeMarked && replies.get(3).number() == 0;
    if (isIntact(replies.get(0), 0) && first != null) {
      if (mayBeMarked) {
        uncounted = first;
      } else {
        offer(first, 1);
      }
    }
  }

  private void took(@Nullable Reply first, Reply taken) {
    uncounted = null;
    if (isIntact(taken, first == null ? 0 : 1)) {
      int deliveries = (int) taken.at(1).number();
      Reply items = taken.at(2);
      if (first != null) {
        offer(first, deliveries);
      }
      for (int i = 0; i < items.size(); i++) {
        offer(items.at(i), deliveries);
      }
      if (items.size() > 0) {
        pause(Duration.ZERO);
      }
      trickling = items.size() == 0 && deliveries == 1;
    }
  }

  /** Out of memory, Redis refuses BLMOVE at once. The script still drains the List, by polling. */
  private @Nullable Reply movedIn(Replies replies, int command) {
    if (replies.refused(command, "OOM")) {
      pause(BLOCK.dividedBy(4));
      return null;
    }
    return replies.get(command).isNull() ? null : replies.get(command);
  }

  /** Whether the session is as this side believes. If it is not, a new one starts. */
  private boolean isIntact(Reply taken, int moved) {
    boolean intact = taken.size() > 0 && taken.at(0).number() == moved;
    if (!intact) {
      if (taken.size() > 0) {
        reportLoss();
      }
      rejoin();
    }
    return intact;
  }

  private List<Object> blockingMove() {
    return List.of("BLMOVE", key, keys.processing(session), "LEFT", "RIGHT", BLOCK_SECONDS);
  }

  private void offer(Reply item, int deliveries) {
    inbox.offer(new Moved(key, envelope.decode(item.bytes()), nextIndex++, deliveries));
  }

  private List<Object> run(Script script, Object... more) {
    return script.with(keys.forScript(session), session, leaseMillis, List.of(more));
  }

  /** The first and last index of each run, in ascending order. */
  private static List<Long> ranges(List<Moved> deliveries) {
    deliveries.sort(Comparator.comparingLong(delivery -> delivery.index));
    List<Long> ends = new ArrayList<>();
    for (int i = 0; i < deliveries.size(); i++) {
      long index = deliveries.get(i).index;
      if (i == 0 || deliveries.get(i - 1).index != index - 1) {
        ends.add(index);
      }
      if (i == deliveries.size() - 1 || deliveries.get(i + 1).index != index + 1) {
        ends.add(index);
      }
    }
    return ends;
  }
}
