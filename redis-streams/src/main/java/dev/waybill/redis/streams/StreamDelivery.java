package dev.waybill.redis.streams;

import dev.waybill.redis.common.adapter.FeedDelivery;
import java.time.Instant;
import java.util.Optional;

/** A stream entry on its way to a consumer. */
abstract class StreamDelivery extends FeedDelivery {
  final byte[] rawId;
  private final Partition partition;

  StreamDelivery(Partition partition, StreamEntry entry) {
    super(partition.topic(), entry.message());
    this.partition = partition;
    this.rawId = entry.rawId();
  }

  final EntryId id() {
    return EntryId.parse(rawId);
  }

  @Override
  public final String position() {
    return partition.position(id());
  }

  @Override
  public final Optional<Instant> time() {
    return Optional.of(id().time());
  }
}
