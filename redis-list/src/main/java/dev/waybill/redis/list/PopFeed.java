package dev.waybill.redis.list;

import dev.waybill.redis.common.adapter.FeedDelivery;
import dev.waybill.redis.common.adapter.Step;
import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Takes one message at a time with BLPOP, after which Redis knows nothing of it. */
final class PopFeed extends ListFeed<FeedDelivery> {
  PopFeed(RedisServer server, Subscription subscription, TransportUrl url) {
    super(server, subscription, url, FeedDelivery.class);
  }

  @Override
  protected Step join(Link link) {
    return new Step(
        Request.of(Scripts.POP_JOIN.with(List.of(key, keys.registry()), "", "", group)),
        replies -> entered(replies.last()));
  }

  @Override
  protected Step read(int room) {
    return new Step(Request.of("BLPOP", key, BLOCK_SECONDS).blockingFor(BLOCK), this::popped);
  }

  @Override
  protected void release(List<FeedDelivery> deliveries) {
    List<byte[]> lastFirst = new ArrayList<>();
    deliveries.forEach(delivery -> lastFirst.add(envelope.encode(delivery.message())));
    Collections.reverse(lastFirst);
    // Not a settlement, since a second try could store them twice.
    server.call(key, Scripts.POP_RETURN.with(List.of(key), lastFirst));
  }

  @Override
  protected boolean stopReading() {
    awaitStep();
    return true;
  }

  @Override
  protected void leave() {
    List<FeedDelivery> unsettled = inbox.unsettled();
    if (!unsettled.isEmpty()) {
      release(unsettled);
    }
  }

  private void popped(Replies replies) {
    if (replies.sent() && replies.answered() == 0) {
      inbox.report(
          Gap.of(key, "The connection broke during a BLPOP, which may have lost a message."));
    }
    if (!replies.last().isNull()) {
      inbox.offer(new FeedDelivery(key, envelope.decode(replies.last().at(1).bytes())));
    }
  }
}
