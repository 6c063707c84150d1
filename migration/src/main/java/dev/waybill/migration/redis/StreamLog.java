package dev.waybill.migration.redis;

import dev.waybill.migration.copy.Log;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.copy.Source;
import dev.waybill.redis.streams.EntryId;
import java.util.Optional;

/** A stream as it is when this is made. */
public final class StreamLog implements Log {
  private final RedisKey stream;
  private final Optional<String> kafkaTopic;
  private final StreamInfo atStart;
  private StreamInfo latest;

  public StreamLog(RedisKey stream, Optional<String> kafkaTopic) {
    this.stream = stream;
    this.kafkaTopic = kafkaTopic;
    atStart = stream.streamInfo();
    latest = atStart;
  }

  @Override
  public String name() {
    return stream.name();
  }

  @Override
  public EntryId end() {
    return atStart.last();
  }

  @Override
  public boolean isCopiedAt(Position position) {
    return !EntryId.parse(position.at()).isBefore(end()) || position.count() >= atStart.added();
  }

  @Override
  public long lostAfter(Position position) {
    EntryId passed = EntryId.parse(position.at());
    long stillThere =
        StreamSource.entriesAfter(passed, stream, kafkaTopic)
            .takeWhile(entry -> !end().isBefore(entry.id()))
            .filter(entry -> !entry.passedOver())
            .count();
    // Kafka still has what came from there, whether or not the stream does.
    long echoes =
        kafkaTopic
            .map(topic -> new Returned(stream, topic).countAfter(passed, passed, end()))
            .orElse(0L);
    return Math.max(0, atStart.added() - position.count() - echoes - stillThere);
  }

  @Override
  public Source reread() {
    return StreamSource.after(EntryId.ZERO, stream, kafkaTopic);
  }

  @Override
  public boolean mayHaveDropped(EntryId id) {
    if (!isDropped(id)) {
      latest = stream.streamInfo();
    }
    return isDropped(id);
  }

  private boolean isDropped(EntryId id) {
    return latest.startsAfter(id) || !latest.lastDeleted().isBefore(id);
  }
}
