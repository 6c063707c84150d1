package dev.waybill.redis.streams;

import static java.util.Objects.requireNonNull;

import dev.waybill.redis.common.adapter.Feed;
import dev.waybill.redis.common.adapter.Step;
import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Request;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads every entry after the stream's end or a caller's cursor, and writes nothing to Redis. */
final class BroadcastFeed extends Feed<Cursor.Read> {
  private final Partition partition;
  private @Nullable Cursor cursor;

  BroadcastFeed(RedisServer server, Partition partition, Optional<EntryId> after) {
    super(server, partition.stream(), Cursor.Read.class);
    this.partition = partition;
    this.cursor =
        after
            .map(id -> new Cursor(partition, id, id.equals(EntryId.ZERO) ? 0 : Cursor.UNCOUNTED))
            .orElse(null);
  }

  /** Fixes the end as an id, since each read from {@code $} would skip what came in between. */
  @Override
  protected Step join(Link link) {
    return new Step(
        askForExtent(),
        replies -> {
          StreamExtent extent = StreamExtent.of(replies.last());
          if (cursor == null) {
            cursor = new Cursor(partition, extent.last(), extent.added());
          }
        });
  }

  @Override
  protected Step read(int room) {
    Cursor from = requireNonNull(cursor);
    return new Step(
        askForExtent().then(from.xread(room, BLOCK)).blockingFor(BLOCK),
        replies -> {
          if (from.check(StreamExtent.of(replies.get(0)), inbox)) {
            from.advance(replies.last()).forEach(inbox::offer);
          }
        });
  }

  @Override
  protected void release(List<Cursor.Read> deliveries) {
    Cursor.repeat(deliveries, inbox);
  }

  private Request askForExtent() {
    return Request.of(Scripts.EXTENT.with(List.of(key)));
  }
}
