package dev.waybill.migration.copy;

import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.transport.Message;
import java.util.Optional;

/** Something to copy to, which stores messages and a checkpoint in one step. One thread uses it. */
public interface Target extends AutoCloseable {
  /** The committed checkpoint. It changes nothing and fences nobody. */
  Optional<Checkpoint> checkpoint();

  /**
   * Fences every earlier writer, discards what is not committed and returns the final checkpoint.
   */
  Optional<Checkpoint> claim(String owner);

  /** The layout of a copy that would start now. */
  Layout layout(Mapping mapping);

  /** Throws {@link dev.waybill.migration.mapping.UnfitEntryException} if it cannot store this. */
  void check(Message message);

  void add(Entry origin, Message message);

  /** Whether enough has been added to be worth a commit. */
  boolean isFull();

  /**
   * Stores all that was added, with the checkpoint, or nothing. Returns the checkpoint as stored.
   */
  Checkpoint commit(Checkpoint checkpoint);

  /**
   * The copies of one stream, List, channel or partition, by id unless they were stored out of
   * order.
   */
  Copies copiesOf(String source, Checkpoint checkpoint);

  /** Discards what is not committed. It can be claimed again. */
  @Override
  void close();
}
