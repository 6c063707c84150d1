package dev.waybill.redis.pubsub;

import static java.util.stream.Collectors.groupingBy;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.RedisAdapter;
import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.redis.common.adapter.Risks;
import dev.waybill.redis.common.connection.ConnectionSettings;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Picks the commands that a URL and a subscription ask for. */
final class PubSubAdapter extends RedisAdapter {
  private final boolean sharded;

  PubSubAdapter(TransportUrl url) {
    super(url);
    sharded = url.get(PubSubProvider.SHARDED);
  }

  @Override
  public Sender sender(String topic) {
    return senderTo(
        new Channel(topic, sharded, oneNodeKnowsAll(), url.get(Envelope.SETTING)),
        Replication.NONE);
  }

  @Override
  public Receiver receiver(Subscription subscription) {
    boolean pattern = subscription.kind() == Subscription.Kind.PATTERN;
    if (!sharded) {
      ChannelFeed.Kind kind = pattern ? ChannelFeed.Kind.PATTERNS : ChannelFeed.Kind.CHANNELS;
      return receiverOf(List.of(new ChannelFeed(server, kind, subscription.topics(), url)));
    } else if (pattern) {
      throw new IllegalArgumentException(
          "Sharded channels cannot be matched by a pattern such as '"
              + subscription.topic()
              + "'. Name the topics, or leave out sharded=true.");
    }
    return receiverOf(
        subscription.topics().stream().collect(groupingBy(server::slotOf)).values().stream()
            .map(inSlot -> new ChannelFeed(server, ChannelFeed.Kind.SHARD_CHANNELS, inSlot, url))
            .toList());
  }

  /** A channel has nothing to remove. */
  @Override
  public void delete(String topic) {}

  @Override
  public Inspection inspect(String topic, int oldest) {
    List<String> risks = new ArrayList<>();
    risks.add(
        "Pub/Sub stores nothing: a subscriber never gets what is published while it is away.");
    risks.addAll(Risks.toSubscribers(server, topic));
    OptionalLong subscribers =
        !oneNodeKnowsAll()
            ? OptionalLong.empty()
            : OptionalLong.of(
                server
                    .call(topic, "PUBSUB", sharded ? "SHARDNUMSUB" : "NUMSUB", topic)
                    .at(1)
                    .number());
    return new Inspection(subscribers, OptionalLong.of(0), List.of(), List.of(), risks);
  }

  /** In a cluster, each node counts only its own subscribers to a plain channel. */
  private boolean oneNodeKnowsAll() {
    return sharded || !url.get(ConnectionSettings.CLUSTER);
  }
}
