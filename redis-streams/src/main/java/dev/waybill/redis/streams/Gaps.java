package dev.waybill.redis.streams;

import dev.waybill.transport.Gap;
import java.util.List;

/** The ways in which a stream's reader misses entries, in words. */
final class Gaps {
  private Gaps() {}

  /** The count is below 0 if it is unknown, and may then be none. */
  static Gap trimmedUnread(Partition partition, long count) {
    String rest = " trimmed from '" + partition.stream() + "' before they were read.";
    return count < 0
        ? Gap.of(partition.topic(), "Entries may have been" + rest)
        : Gap.of(partition.topic(), "Entries were" + rest, count);
  }

  static Gap trimmedPending(Partition partition, List<EntryId> ids) {
    return Gap.of(
        partition.topic(),
        "Entries were trimmed from '"
            + partition.stream()
            + "' before they were acknowledged. They are lost, unless a live member still holds them.",
        ids.stream().map(partition::position).toList());
  }

  static Gap vanished(Partition partition) {
    return Gap.of(
        partition.topic(),
        "The stream '"
            + partition.stream()
            + "' or its group was deleted, evicted, or lost in a restart or failover, with any"
            + " unread entries.");
  }
}
