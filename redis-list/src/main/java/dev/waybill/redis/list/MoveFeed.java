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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;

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
  private final SweepTimer sweeps;
  private String session = "";
  private long nextIndex;

  MoveFeed(RedisServer server, Subscription subscription, TransportUrl url) {
    super(server, subscription, url, Moved.class);
    name = subscription.consumerOrUnique();
    leaseMillis = url.get(CommonSettings.LEASE).toMillis();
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
        });
  }

  @Override
  protected Step read(int room) {
    if (sweeps.takeTurn()) {
      return new Step(Request.of(run(Scripts.SWEEP)), replies -> swept(replies.last()));
    }
    // A script cannot block. It runs the moment that BLMOVE returns, within the same round trip.
    Request request =
        Request.of("BLMOVE", key, keys.processing(session), "LEFT", "RIGHT", BLOCK_SECONDS)
            .then(run(Scripts.TAKE, nextIndex, room))
            .blockingFor(BLOCK);
    return new Step(request, this::took);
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

  private void swept(Reply alive) {
    if (alive.number() == 0) {
      rejoin();
    }
  }

  private void took(Replies replies) {
    // Out of memory, Redis refuses BLMOVE. The script still drains the List, and is then polled.
    boolean polling = replies.refused(0, "OOM");
    Reply first = polling || replies.get(0).isNull() ? null : replies.get(0);
    Reply taken = replies.get(1);
    if (taken.size() == 0) {
      rejoin();
    } else if (taken.at(0).number() != (first == null ? 0 : 1)) {
      reportLoss();
      rejoin();
    } else {
      int deliveries = (int) taken.at(1).number();
      Reply items = taken.at(2);
      if (first != null) {
        offer(first, deliveries);
      } else if (polling && items.size() == 0) {
        pause(BLOCK.dividedBy(4));
      }
      for (int i = 0; i < items.size(); i++) {
        offer(items.at(i), deliveries);
      }
    }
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
