package dev.waybill.migration.copy;

import dev.waybill.migration.MigrationException;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Partitioner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * All that decides what a copy looks like and where it goes. It cannot change halfway.
 *
 * @param targetId Kafka's id of the topic, which tells one that was made again from the first
 */
public record Layout(
    Optional<String> keyField,
    Optional<String> valueField,
    Partitioner partitioner,
    int partitions,
    String targetId) {
  public Mapping mapping() {
    return new Mapping(keyField, valueField);
  }

  /**
   * Throws {@link IllegalArgumentException} unless a copy begun with this layout can go on with
   * that one.
   */
  public void requireSame(Layout now) {
    if (!targetId.equals(now.targetId)) {
      throw new MigrationException(
          "The target topic was deleted and made again after this copy began, so it lacks what was copied. Delete its .waybill-migration topic too, and copy again.");
    }
    if (partitions != now.partitions) {
      throw new IllegalArgumentException(
          "The target topic had "
              + Unit.PARTITION.count(partitions)
              + " when this copy began and has "
              + now.partitions
              + " now, which would split each key over two. Copy to a new topic with --to-topic.");
    }
    if (!equals(now)) {
      throw new IllegalArgumentException(
          "This copy began with "
              + flags()
              + ", and cannot go on with "
              + now.flags()
              + ". Repeat the first flags, or copy to a new topic with --to-topic.");
    }
  }

  private String flags() {
    List<String> flags = new ArrayList<>(mapping().flags());
    if (partitioner != Partitioner.MURMUR2) {
      flags.add("--partitioner " + partitioner);
    }
    return flags.isEmpty() ? "no mapping flags" : "'" + String.join(" ", flags) + "'";
  }
}
