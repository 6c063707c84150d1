package dev.waybill.migration;

import static java.util.stream.Collectors.toMap;

import dev.waybill.kafka.Deadline;
import dev.waybill.migration.Handover.Outcome;
import dev.waybill.migration.kafka.GroupMove;
import dev.waybill.migration.kafka.GroupMover;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.StateTopic;
import dev.waybill.migration.redis.StreamGroup;
import dev.waybill.transport.spi.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Turns a stopped Redis group's position into committed Kafka offsets, once. */
final class Cutover {
  /** How long the group must stand still. */
  private static final Duration QUIET = Duration.ofSeconds(1);

  private final List<RedisRoute> routes;
  private final KafkaTopic topic;
  private final String group;
  private final HandoverOptions options;
  private final List<StreamGroup> atStart;
  private final long startNanos;

  Cutover(List<RedisRoute> routes, KafkaTopic topic, String group, HandoverOptions options) {
    this.routes = routes;
    this.topic = topic;
    this.group = group;
    this.options = options;
    atStart = routes.stream().map(this::groupOn).toList();
    startNanos = System.nanoTime();
  }

  Handover run() {
    Optional<GroupMove> last = lastMove();
    if (last.filter(GroupMove::onKafka).isPresent()) {
      return Handover.alreadyThere(group);
    }
    Deadline quiet = new Deadline(startNanos + QUIET.toNanos());
    List<GroupProgress> progress = new ArrayList<>();
    for (int i = 0; i < routes.size(); i++) {
      Optional<GroupProgress> passed =
          GroupProgress.oncePassed(routes.get(i), atStart.get(i), options.patience());
      if (passed.isEmpty()) {
        return Handover.refused(
            group,
            "The copy has not passed the group's position, "
                + atStart.get(i).lastDelivered()
                + " in '"
                + routes.get(i).key().key()
                + "'. Run 'migrate run' first.");
      }
      progress.add(passed.get());
    }
    // After a rollback, Kafka's old offsets say nothing: Redis has handed those messages out anew.
    OffsetSearch search =
        new OffsetSearch(
            topic,
            progress,
            last.isPresent() ? Map.of() : topic.kafka().committed(group, topic.name()));
    Handover found = search.run(group);
    quiet.await();
    Optional<String> refusal =
        movement()
            .or(search::loss)
            .or(
                () ->
                    found
                        .excessOver(options.maxRedeliver())
                        .map(
                            excess ->
                                excess
                                    + " Let the group finish its pending entries on Redis, or allow them with --max-redeliver "
                                    + found.redelivered()
                                    + "."));
    if (refusal.isPresent()) {
      return found.refusedBecause(refusal.get());
    }
    return options.dryRun() ? found : commit(found, search.offsets(), last);
  }

  private Handover commit(
      Handover found, Map<TopicPartition, OffsetAndMetadata> offsets, Optional<GroupMove> last) {
    try (GroupMover mover = new GroupMover(topic, group)) {
      // Only now is no other cutover of this group able to commit.
      if (!lastMove().equals(last)) {
        return Handover.refused(
            group, "Another command has just moved the group. See 'migrate status'.");
      }
      Optional<String> movement = movement();
      if (movement.isPresent()) {
        return found.refusedBecause(movement.get());
      }
      Map<String, String> lastDelivered =
          atStart.stream()
              .collect(
                  toMap(each -> each.stream().name(), each -> each.lastDelivered().toString()));
      Map<Integer, Long> committed =
          offsets.entrySet().stream()
              .collect(toMap(each -> each.getKey().partition(), each -> each.getValue().offset()));
      mover.commit(
          GroupMove.now(true, UUID.randomUUID().toString(), lastDelivered, committed), offsets);
      return found.ending(Outcome.MOVED);
    }
  }

  private Optional<GroupMove> lastMove() {
    return Optional.ofNullable(new StateTopic(topic).moves().get(group));
  }

  /** Why the group counts as running, on either side. */
  private Optional<String> movement() {
    for (int i = 0; i < routes.size(); i++) {
      StreamGroup now = groupOn(routes.get(i));
      if (!now.standsAs(atStart.get(i))) {
        return Optional.of("The group is still moving on Redis. Stop its consumers first.");
      }
      Optional<String> consumer = now.consumerSeenSince(startNanos);
      if (consumer.isPresent()) {
        return Optional.of(
            "The group's consumer '"
                + consumer.get()
                + "' is still reading from Redis. Stop it first.");
      }
    }
    return topic.isReadBy(group)
        ? Optional.of(
            "The group is still moving on Kafka, where it has members. Stop them, cut over, then start them.")
        : Optional.empty();
  }

  private StreamGroup groupOn(RedisRoute route) {
    return StreamGroup.find(route.key(), group)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    ("The stream '"
                            + route.key().key()
                            + "' has no group '"
                            + group
                            + "'. "
                            + Names.didYouMean(
                                group,
                                StreamGroup.allOf(route.key()).stream()
                                    .map(StreamGroup::name)
                                    .toList()))
                        .strip()));
  }
}
