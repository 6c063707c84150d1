package dev.waybill.scenarios.probe;

import dev.waybill.brokers.BrokerException;
import dev.waybill.transport.Message;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Looks at one cell's topic from outside. The defaults are for a transport that we cannot see into.
 */
public interface Probe extends AutoCloseable {
  /** Where a stored message is, for one group. */
  enum Whereabouts {
    /** Not yet handed out. */
    WAITING,
    /** Handed out and not acknowledged. */
    PENDING,
    /** Still in the log, behind the group's position. */
    BEHIND
  }

  /** What the broker still owes a group. */
  enum Work {
    NONE,
    SOME,
    UNKNOWN
  }

  /** Creates what must exist before any client comes, or throws {@code UnavailableException}. */
  default void prepare() {}

  /** How long the broker may keep a dead consumer's work from the others. */
  default Duration takeoverTime(Duration lease) {
    return lease;
  }

  /** Creates a group that a program under test may expect to find. */
  default void prepareGroup(String group) {}

  default Work workLeft(String group) {
    return Work.UNKNOWN;
  }

  /** Whether this many members have each been given their share, so that each will get messages. */
  default boolean sharedOut(String group, int members) {
    return true;
  }

  /** The settings that give one member of several, counted from 1, its share. */
  default Map<String, String> memberSettings(int member, int of) {
    return Map.of();
  }

  /** A sentence on what the broker has now, as evidence. */
  Optional<String> describe();

  /** Whether the broker answers questions about the topic, which after a restart takes a moment. */
  default boolean answers() {
    try {
      describe();
      return true;
    } catch (TransportException | BrokerException e) {
      return false;
    }
  }

  /**
   * Lets the cap act, and returns how many of these published messages, of that size, it removed.
   */
  default long trimmed(long published, long size) {
    return 0;
  }

  /**
   * Visits every message that the broker still has.
   *
   * @return false if the probe cannot see them
   */
  default boolean scan(String group, BiConsumer<Message, Whereabouts> visitor) {
    return false;
  }

  /** Whether handling a message removes it, so that a scan cannot tell how often it was stored. */
  default boolean consumesCopies() {
    return false;
  }

  /** Removes what the cell made, from a server that outlives it. */
  default void cleanUp(Collection<String> groups) {}

  @Override
  default void close() {}
}
