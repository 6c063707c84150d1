package dev.waybill.migration;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where a migration stands.
 *
 * @param copied entries copied so far
 * @param lag entries still to be copied, where the source keeps any
 * @param lastCommit when the copy last wrote its checkpoint, which a running one does every few
 *     seconds
 * @param warnings what needs a look
 * @param next what may happen now: a sentence, or a command
 */
public record Status(
    long copied,
    OptionalLong lag,
    boolean running,
    Optional<Instant> lastCommit,
    List<Group> groups,
    List<String> warnings,
    List<String> next) {
  /** Where a group's consumers belong. */
  public enum Home {
    REDIS,
    KAFKA
  }

  /**
   * One consumer group.
   *
   * @param position its last delivered ids, or its committed offsets
   * @param lag entries not yet delivered, or records not yet committed
   */
  public record Group(String name, Home side, String position, long pending, OptionalLong lag) {}
}
