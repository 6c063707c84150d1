package dev.waybill.redis.streams;

import dev.waybill.redis.common.connection.Reply;
import java.util.Optional;

/**
 * What a stream holds and has held. A missing stream is an empty one.
 *
 * @param added entries ever added
 * @param removed those of them that are gone
 * @param last the last id given out, whether or not its entry is still there
 */
record StreamExtent(long added, long removed, Optional<EntryId> first, EntryId last) {
  /** From the reply of extent.lua. */
  static StreamExtent of(Reply reply) {
    return new StreamExtent(
        reply.at(0).number(),
        reply.at(1).number(),
        reply.at(2).isNull() ? Optional.empty() : Optional.of(EntryId.parse(reply.at(2).bytes())),
        EntryId.parse(reply.at(3).bytes()));
  }
}
