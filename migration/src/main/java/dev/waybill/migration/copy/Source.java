package dev.waybill.migration.copy;

import dev.waybill.migration.mapping.Entry;
import java.util.Optional;

/** Something to copy from. One thread uses it. */
public interface Source extends AutoCloseable {
  /** Reads on from what the target has committed, or else from the start. */
  void resume(Optional<Position> committed);

  /**
   * The next entries, which may be none. It does not wait for more.
   *
   * @throws dev.waybill.migration.MigrationException if some were lost before they were read
   */
  Batch read();

  /**
   * Whether reading takes entries away. Each batch is then committed whole before the next read.
   */
  default boolean isConsumed() {
    return false;
  }

  /** Whether a later copy can read what this one did not commit. */
  default boolean keepsEntries() {
    return true;
  }

  /** An entry of the last batch will not be copied. */
  default void leftOut(Entry entry) {}

  /** The target has committed everything up to here. */
  default void committed(Position position) {}

  @Override
  default void close() {}
}
