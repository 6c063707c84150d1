package dev.waybill.migration.copy;

import dev.waybill.redis.streams.EntryId;

/** A stream or a Kafka partition, as far as it reached at one moment. It can be read again. */
public interface Log {
  /** Its name in {@link dev.waybill.migration.mapping.Entry#source}. */
  String name();

  /** The id of the last entry, or {@link EntryId#ZERO}. */
  EntryId end();

  /** Whether a copy that stands here has passed the end. */
  boolean isCopiedAt(Position position);

  /** How many of its entries a copy that stands here has not read, and never can. */
  long lostAfter(Position position);

  /** Reads whatever it holds now, from the oldest entry. */
  Source reread();

  /** Whether the source may have had this entry and dropped it. */
  boolean mayHaveDropped(EntryId id);
}
