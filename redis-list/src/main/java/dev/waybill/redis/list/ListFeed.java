package dev.waybill.redis.list;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.Feed;
import dev.waybill.redis.common.adapter.FeedDelivery;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.transport.Gap;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.TransportUrl;

/** What a List's consumer does the same way in either mode. */
abstract class ListFeed<D extends FeedDelivery> extends Feed<D> {
  /** Redis takes this timeout in seconds. */
  static final String BLOCK_SECONDS = Double.toString(BLOCK.toMillis() / 1000.0);

  final ListKeys keys;
  final String group;
  final Envelope envelope;

  ListFeed(RedisServer server, Subscription subscription, TransportUrl url, Class<D> type) {
    super(server, subscription.topic(), type);
    this.keys = new ListKeys(key);
    this.group = subscription.group().orElseThrow();
    this.envelope = url.get(Envelope.SETTING);
  }

  /** Takes in the reply of a script that starts with group.lua. */
  final void entered(Reply reply) {
    String owner = reply.at(0).text();
    if (!owner.equals(group)) {
      String why =
          "The List '%s' is consumed by the group '%s', whose messages '%s' would steal. For several groups, use redis-streams://. If '%s' is gone for good: HDEL '%s' group"
              .formatted(key, owner, group, owner, keys.registry());
      throw hasJoinedBefore() ? new TransportException(why) : new IllegalArgumentException(why);
    }
    if (reply.at(1).number() == 1 && hasJoinedBefore()) {
      reportLoss();
    }
  }

  final void reportLoss() {
    inbox.report(
        Gap.of(
            key,
            "Keys of the List '"
                + key
                + "' were deleted, evicted, or lost in a restart or failover, with any messages."));
  }
}
