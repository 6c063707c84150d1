package dev.waybill.migration.copy;

import dev.waybill.redis.streams.EntryId;
import dev.waybill.transport.Message;
import org.jspecify.annotations.Nullable;

/** Reads a target's copies, one at a time. */
public interface Copies extends AutoCloseable {
  /**
   * A message in the target.
   *
   * @param misplaced whether it is in another partition than its key's
   */
  record Stored(EntryId id, Message message, boolean misplaced) {}

  /** Null after the last. */
  @Nullable Stored next();

  @Override
  default void close() {}
}
