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
    long stillThere =
        StreamSource.entriesAfter(EntryId.parse(position.at()), stream, kafkaTopic)
            .takeWhile(entry -> !end().isBefore(entry.id()))
            .count();
    return Math.max(0, atStart.added() - position.count() - stillThere);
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
