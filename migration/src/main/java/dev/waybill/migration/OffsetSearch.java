package dev.waybill.migration;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.migration.Handover.Outcome;
import dev.waybill.migration.copy.Unit;
import dev.waybill.migration.kafka.CopyMark;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.Scan;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.redis.streams.EntryId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * Finds, in each partition, the first record that a Redis group has not handled, and counts the
 * handled ones after it. It reads the whole topic, since any record may be one that Redis never
 * had.
 */
final class OffsetSearch {
  /** One partition's result. */
  private static final class Finding {
    final Roaring64NavigableMap handledAfterReturning = new Roaring64NavigableMap();
    @Nullable OffsetAndMetadata firstUnhandled;
    @Nullable OffsetAndMetadata afterLast;
    final Map<String, EntryId> lastCopied = new HashMap<>();

    /** Copies come in order of id, so a record that goes back is none, whatever its timestamp. */
    boolean isNextCopy(Origin origin) {
      boolean next = lastCopied.getOrDefault(origin.source(), EntryId.ZERO).isBefore(origin.id());
      if (next) {
        lastCopied.put(origin.source(), origin.id());
      }
      return next;
    }
  }

  /** One stream's unhandled entries, counted on both sides from the first that it still holds. */
  private static final class Account {
    final GroupProgress progress;
    final Set<EntryId> pendingNotFound;
    @Nullable EntryId firstOwed;
    long owed;
    long found;

    Account(GroupProgress progress) {
      this.progress = progress;
      pendingNotFound = new HashSet<>(progress.pending());
      progress
          .owed()
          .forEach(
              id -> {
                firstOwed = owed++ == 0 ? id : firstOwed;
              });
    }

    boolean isHandled(EntryId id) {
      if (progress.hasHandled(id)) {
        return true;
      }
      pendingNotFound.remove(id);
      found +=
          firstOwed != null
                  && !id.isBefore(firstOwed)
                  && !progress.checkpoint().lastId().isBefore(id)
              ? 1
              : 0;
      return false;
    }
  }

  private final KafkaTopic topic;
  private final Map<TopicPartition, Long> committedBefore;
  private final Map<String, Account> accounts = new HashMap<>();
  private final Map<Integer, Finding> findings = new HashMap<>();
  private final Map<TopicPartition, OffsetAndMetadata> offsets =
      new TreeMap<>(Comparator.comparingInt(TopicPartition::partition));
  private long redelivered;

  /** {@code committedBefore} is what the group has already read on Kafka. */
  OffsetSearch(
      KafkaTopic topic, List<GroupProgress> progress, Map<TopicPartition, Long> committedBefore) {
    this.topic = topic;
    this.committedBefore = committedBefore;
    progress.forEach(each -> accounts.put(each.route().key().name(), new Account(each)));
  }

  Handover run(String group) {
    accounts.values().forEach(this::noteReturned);
    Map<TopicPartition, Long> ends =
        topic.ends(
            accounts.values().stream().map(account -> account.progress.checkpoint()).toList());
    Scan.forEach(topic, topic.starts(), ends, this::visit);
    ends.forEach(
        (partition, end) -> {
          Finding finding = findingOf(partition.partition());
          offsets.put(
              partition,
              requireNonNullElse(
                  finding.firstUnhandled,
                  requireNonNullElse(finding.afterLast, new OffsetAndMetadata(end))));
        });
    Map<String, String> position = new LinkedHashMap<>();
    offsets.forEach(
        (partition, offset) -> position.put(partition.toString(), Long.toString(offset.offset())));
    return new Handover(group, Outcome.WOULD_MOVE, redelivered, position, notes());
  }

  Map<TopicPartition, OffsetAndMetadata> offsets() {
    return offsets;
  }

  /** Why moving would skip unhandled entries, if it would. */
  Optional<String> loss() {
    long lacking =
        accounts.values().stream()
            .mapToLong(account -> Math.max(0, account.owed - account.found))
            .sum();
    return lacking == 0
        ? Optional.empty()
        : Optional.of(
            "Kafka no longer has "
                + Unit.ENTRY.count(lacking)
                + " that the group has not handled; 'migrate verify' names them. Let the group handle them on Redis first.");
  }

  private void noteReturned(Account account) {
    account
        .progress
        .route()
        .returned()
        .forEach(
            EntryId.ZERO,
            account.progress.lastDelivered(),
            link -> {
              if (account.progress.hasHandled(link.id())) {
                findingOf(link.partition()).handledAfterReturning.addLong(link.offset());
              }
              account.pendingNotFound.remove(link.id());
            });
  }

  private void visit(TopicPartition partition, ConsumerRecord<byte[], byte[]> record) {
    Finding finding = findingOf(partition.partition());
    Origin origin = CopyMark.originOf(record);
    Account account = origin == null ? null : accounts.get(origin.source());
    boolean handled =
        (origin != null && account != null && finding.isNextCopy(origin))
            ? account.isHandled(origin.id())
            : finding.handledAfterReturning.contains(record.offset());
    // Not the partition's end: a marker after this record may be of a later leader epoch.
    finding.afterLast = new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), "");
    if (finding.firstUnhandled == null && !handled) {
      finding.firstUnhandled = new OffsetAndMetadata(record.offset(), record.leaderEpoch(), "");
    }
    if (finding.firstUnhandled != null
        && (handled || record.offset() < committedBefore.getOrDefault(partition, 0L))) {
      redelivered++;
    }
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>();
    accounts.forEach(
        (stream, account) -> {
          if (!account.pendingNotFound.isEmpty()) {
            notes.add(
                "Kafka lacks "
                    + Unit.ENTRY.count(account.pendingNotFound.size())
                    + " pending in "
                    + stream
                    + ", trimmed or left out; the first is "
                    + Collections.min(account.pendingNotFound)
                    + ".");
          }
          notes.addAll(account.progress.checkpoint().omissions());
        });
    return notes;
  }

  private Finding findingOf(int partition) {
    return findings.computeIfAbsent(partition, unused -> new Finding());
  }
}
