package dev.waybill.migration;

import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Unit;
import dev.waybill.migration.kafka.CopyMark;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.Scan;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.migration.redis.RedisKey;
import dev.waybill.migration.redis.StreamInfo;
import dev.waybill.redis.streams.EntryId;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Finds a stream's earliest entry that a Kafka group has not handled, and counts the handled ones
 * after it.
 */
final class PositionSearch {
  private final RedisRoute route;
  private final KafkaTopic topic;
  private final Map<TopicPartition, Long> next;

  /** Entries up to here were copied to Kafka, unless they came from there. */
  private EntryId copiedTo = EntryId.ZERO;

  private @Nullable EntryId earliest;
  private long unhandledInKafka;
  private long trimmed;
  private long fromEarliestOn;
  private long inKafkaFromEarliestOn;
  private EntryId lastDelivered = EntryId.ZERO;
  private long added;

  /** {@code next} is where the group would read on in each partition. */
  PositionSearch(RedisRoute route, KafkaTopic topic, Map<TopicPartition, Long> next) {
    this.route = route;
    this.topic = topic;
    this.next = next;
  }

  void run() {
    Optional<Checkpoint> checkpoint = route.checkpoint();
    copiedTo = checkpoint.map(Checkpoint::lastId).orElse(EntryId.ZERO);
    StreamInfo info = stream().streamInfo();
    Scan.forEach(
        topic,
        next,
        topic.ends(checkpoint.stream().toList()),
        (partition, record) -> {
          Origin origin = CopyMark.originOf(record);
          if (origin != null
              && origin.source().equals(stream().name())
              && !copiedTo.isBefore(origin.id())
              && checkpoint
                  .filter(found -> found.disowns(origin.id(), record.partition(), record.offset()))
                  .isEmpty()) {
            noteUnhandled(origin.id(), info);
          }
        });
    route
        .returned()
        .forEach(
            EntryId.ZERO,
            info.last(),
            link -> {
              if (link.offset()
                  >= next.getOrDefault(new TopicPartition(topic.name(), link.partition()), 0L)) {
                noteUnhandled(link.id(), info);
              }
            });
    // Nothing says which entries retention took from the group, so every one counts as possibly
    // lost.
    boolean overtaken =
        topic.starts().entrySet().stream()
            .anyMatch(start -> next.getOrDefault(start.getKey(), 0L) < start.getValue());
    walk(overtaken ? EntryId.ZERO : earliest, info);
  }

  RedisRoute route() {
    return route;
  }

  RedisKey stream() {
    return route.key();
  }

  EntryId lastDelivered() {
    return lastDelivered;
  }

  /** How many entries were ever added up to {@link #lastDelivered}. */
  long entriesRead() {
    return added - fromEarliestOn;
  }

  boolean foundUnhandled() {
    return fromEarliestOn > 0;
  }

  long redelivered() {
    return Math.max(0, inKafkaFromEarliestOn - unhandledInKafka);
  }

  /** Why moving would skip unhandled messages, if it would. */
  Optional<String> loss() {
    return trimmed == 0
        ? Optional.empty()
        : Optional.of(
            stream().name()
                + " has trimmed or deleted "
                + Unit.ENTRY.count(trimmed)
                + " that the group has not handled. Let it handle them on Kafka first.");
  }

  private void noteUnhandled(EntryId id, StreamInfo info) {
    if (info.startsAfter(id)
        || (!info.lastDeleted().isBefore(id) && !stream().idAtOrBefore(id).equals(id))) {
      trimmed++;
    } else {
      unhandledInKafka++;
      earliest = earliest == null || id.isBefore(earliest) ? id : earliest;
    }
  }

  private void walk(@Nullable EntryId firstKnown, StreamInfo info) {
    added = info.added();
    lastDelivered =
        firstKnown != null && !copiedTo.isBefore(firstKnown)
            ? stream().idAtOrBefore(firstKnown.previous())
            : copiedTo;
    route
        .entriesAfter(lastDelivered)
        .takeWhile(entry -> !info.last().isBefore(entry.id()))
        .forEach(
            entry -> {
              boolean inKafka = entry.passedOver() || !copiedTo.isBefore(entry.id());
              if (fromEarliestOn == 0
                  && inKafka
                  && (firstKnown == null || entry.id().isBefore(firstKnown))) {
                lastDelivered = entry.id();
              } else {
                fromEarliestOn++;
                inKafkaFromEarliestOn += inKafka ? 1 : 0;
              }
            });
  }
}
