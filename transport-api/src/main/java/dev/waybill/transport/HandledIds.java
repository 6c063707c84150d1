package dev.waybill.transport;

/**
 * Remembers which messages one group has handled, for {@link IdempotentHandler}. Safe for many
 * threads.
 */
public interface HandledIds {
  boolean contains(String id);

  /** Returns once the id is stored. */
  void add(String id);
}
