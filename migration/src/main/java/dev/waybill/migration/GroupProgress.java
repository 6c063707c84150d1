package dev.waybill.migration;

import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.redis.StreamGroup;
import dev.waybill.redis.streams.EntryId;
import java.time.Duration;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which of one stream's entries a Redis group has handled, and how far they have been copied. */
record GroupProgress(
    RedisRoute route, EntryId lastDelivered, NavigableSet<EntryId> pending, Checkpoint checkpoint) {
  /** Empty if the copy does not pass the group's position in time. */
  static Optional<GroupProgress> oncePassed(
      RedisRoute route, StreamGroup group, Duration patience) {
    NavigableSet<EntryId> pending = group.pendingIds();
    Predicate<Checkpoint> passed =
        checkpoint ->
            !checkpoint.lastId().isBefore(group.lastDelivered())
                || route
                    .entriesAfter(checkpoint.lastId())
                    .takeWhile(entry -> !group.lastDelivered().isBefore(entry.id()))
                    .allMatch(Entry::passedOver);
    return CatchUp.await(route, patience, passed)
        .filter(passed)
        .map(checkpoint -> new GroupProgress(route, group.lastDelivered(), pending, checkpoint));
  }

  boolean hasHandled(EntryId id) {
    return !lastDelivered.isBefore(id) && !pending.contains(id);
  }

  /** The unhandled entries that the stream still holds and that the target must have. */
  Stream<EntryId> owed() {
    Set<String> skipped = Set.copyOf(checkpoint.skipped());
    return route
        .entriesAfter(pending.isEmpty() ? lastDelivered : pending.first().previous())
        .takeWhile(entry -> !checkpoint.lastId().isBefore(entry.id()))
        .filter(entry -> !entry.passedOver())
        .map(Entry::id)
        .filter(id -> !hasHandled(id) && (skipped.isEmpty() || !skipped.contains(id.toString())));
  }
}
