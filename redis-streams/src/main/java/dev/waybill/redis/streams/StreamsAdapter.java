package dev.waybill.redis.streams;

import dev.waybill.redis.common.adapter.Feed;
import dev.waybill.redis.common.adapter.RedisAdapter;
import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.spi.Rewindable;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.Optional;

/** Picks the senders and feeds that a URL's settings ask for. */
final class StreamsAdapter extends RedisAdapter implements Rewindable {
  StreamsAdapter(TransportUrl url) {
    super(url);
  }

  @Override
  public Sender sender(String topic) {
    List<Sender> senders =
        Partition.allOf(topic, url).stream()
            .map(partition -> senderTo(new StreamDestination(partition, url), Replication.of(url)))
            .toList();
    return senders.size() == 1 ? senders.get(0) : new PartitioningSender(senders);
  }

  @Override
  public Receiver receiver(Subscription subscription) {
    return receiverOf(
        switch (subscription.kind()) {
          case SHARED -> sharedFeeds(subscription);
          case BROADCAST -> broadcastFeeds(subscription);
          case PATTERN ->
              throw new IllegalArgumentException(
                  "Streams cannot be read by a pattern such as '"
                      + subscription.topic()
                      + "'. Name the topics, or use redis-pubsub://.");
        });
  }

  @Override
  public Inspection inspect(String topic, int oldest) {
    return new StreamInspector(server, url).inspect(topic, oldest);
  }

  /** A position moves every partition to the time of that entry, since ids are times. */
  @Override
  public void rewind(String topic, String group, RewindTarget target) {
    EntryId first = EntryId.ZERO;
    if (target instanceof RewindTarget.Position position) {
      first = Partition.idIn(position.position());
    } else if (target instanceof RewindTarget.Time time) {
      first = EntryId.firstAt(time.time());
    }
    Object wanted = target instanceof RewindTarget.Oldest ? "oldest" : first;
    for (Partition partition : Partition.allOf(topic, url)) {
      List<String> keys = List.of(partition.stream(), partition.cursorLease(group));
      server.call(partition.stream(), Scripts.REWIND.with(keys, group, first.previous(), wanted));
    }
  }

  @Override
  public void delete(String topic) {
    for (Partition partition : Partition.allOf(topic, url)) {
      List<String> keys = List.of(partition.stream(), partition.cursorLease(""));
      server.call(partition.stream(), Scripts.DELETE.with(keys));
    }
  }

  private List<? extends Feed<?>> sharedFeeds(Subscription subscription) {
    Member member = new Member(subscription.group().orElseThrow(), subscription.consumerOrUnique());
    boolean cursor = url.get(StreamSettings.MODE) == StreamSettings.Mode.CURSOR;
    return Partition.allOf(subscription.topic(), url).stream()
        .filter(p -> url.find(StreamSettings.ASSIGN).map(a -> a.contains(p.number())).orElse(true))
        .<Feed<?>>map(
            partition ->
                cursor
                    ? new CursorFeed(server, partition, member, url)
                    : new GroupFeed(server, partition, member, url))
        .toList();
  }

  private List<BroadcastFeed> broadcastFeeds(Subscription subscription) {
    if (subscription.cursor().isPresent() && url.get(StreamSettings.PARTITIONS) > 1) {
      throw new IllegalArgumentException(
          "One position cannot say where to start in each of "
              + url.get(StreamSettings.PARTITIONS)
              + " partitions. Use a group, or partitions=1.");
    }
    Optional<EntryId> after = subscription.cursor().map(EntryId::parse);
    return subscription.topics().stream()
        .flatMap(topic -> Partition.allOf(topic, url).stream())
        .map(partition -> new BroadcastFeed(server, partition, after))
        .toList();
  }
}
