package dev.waybill.transport;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A read-only look at a topic. An empty number is one that the broker cannot give.
 *
 * @param subscribers consumers that the broker knows of now
 * @param backlog messages that the topic stores
 * @param oldest the first few of them
 * @param risks a sentence for each server setting or state that could lose them
 */
public record Inspection(
    OptionalLong subscribers,
    OptionalLong backlog,
    List<Group> groups,
    List<Stored> oldest,
    List<String> risks) {
  public Inspection {
    groups = List.copyOf(groups);
    oldest = List.copyOf(oldest);
    risks = List.copyOf(risks);
  }

  /**
   * One group's progress.
   *
   * @param lag messages not yet delivered to it; on Kafka, not yet committed
   * @param pending messages delivered and not acknowledged
   * @param stranded those pending for a consumer that has been silent for longer than the lease
   */
  public record Group(String name, OptionalLong lag, OptionalLong pending, OptionalLong stranded) {}

  /** A message where it lies. */
  public record Stored(String position, Optional<Instant> time, Message message) {}
}
