package dev.waybill.migration.redis;

import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.TransportException;
import java.util.Optional;

/**
 * What a stream holds and has held.
 *
 * @param added entries ever added
 * @param first the oldest entry still there
 * @param last the last id given out, whether or not its entry is still there
 * @param lastDeleted the highest id that XDEL has removed
 */
public record StreamInfo(
    long length,
    long added,
    Optional<EntryId> first,
    Optional<EntryId> newest,
    EntryId last,
    EntryId lastDeleted) {
  /** From the reply to XINFO STREAM. */
  static StreamInfo of(Reply info) {
    if (info.field("entries-added").isNull()) {
      throw new TransportException(
          "This Redis does not count a stream's entries, so the copy could not notice trimming. It needs Redis 7.0 or newer.");
    }

    return new StreamInfo(
        info.field("length").number(),
        info.field("entries-added").number(),
        idOf(info.field("first-entry")),
        idOf(info.field("last-entry")),
        EntryId.parse(info.field("last-generated-id").bytes()),
        EntryId.parse(info.field("max-deleted-entry-id").bytes()));
  }

  /** Whether everything up to and including this id is gone. */
  public boolean startsAfter(EntryId id) {
    return first.map(id::isBefore).orElse(true);
  }

  boolean holdsAnyAfter(EntryId id) {
    return newest.filter(id::isBefore).isPresent();
  }

  private static Optional<EntryId> idOf(Reply entry) {
    return entry.isNull() ? Optional.empty() : Optional.of(EntryId.parse(entry.at(0).bytes()));
  }
}
