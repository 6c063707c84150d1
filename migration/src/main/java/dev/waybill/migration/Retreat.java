package dev.waybill.migration;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.waybill.migration.Handover.Outcome;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.kafka.GroupMove;
import dev.waybill.migration.kafka.GroupMover;
import dev.waybill.migration.kafka.KafkaSource;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.StateTopic;
import dev.waybill.migration.redis.StreamGroup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Carries what only Kafka has back to the streams, and then moves groups back. */
final class Retreat {
  private final List<RedisRoute> routes;
  private final KafkaTopic topic;
  private final HandoverOptions options;

  Retreat(List<RedisRoute> routes, KafkaTopic topic, HandoverOptions options) {
    this.routes = routes;
    this.topic = topic;
    this.options = options;
  }

  /** With no group named, it moves every group that is on Kafka. */
  Rollback run(
      List<String> named, CopyOptions copyOptions, CopyListener listener, CountDownLatch stop) {
    topic.describe();
    Map<String, GroupMove> moves = new StateTopic(topic).moves();
    List<String> groups =
        named.isEmpty()
            ? moves.keySet().stream()
                .filter(group -> requireNonNull(moves.get(group)).onKafka())
                .toList()
            : named;
    List<String> leaving =
        groups.stream().filter(group -> isOnKafka(group, moves.get(group))).toList();
    long carried = 0;
    if (options.dryRun()) {
      carried = uncarried();
    } else {
      if (!leaving.isEmpty()) {
        // What all of them have handled goes first, so that it lies before their new positions.
        carried += carry(Optional.of(handledByAll(leaving)), copyOptions, CopyListener.QUIET, stop);
      }
      carried += carry(Optional.empty(), copyOptions, listener, stop);
    }
    if (stop.getCount() == 0) {
      throw new MigrationException(
          "The rollback was stopped before it moved any group. Run it again to go on.");
    }
    List<Handover> handovers =
        groups.stream()
            .map(
                group ->
                    leaving.contains(group)
                        ? moveBack(group, moves.get(group))
                        : Handover.alreadyThere(group))
            .toList();
    return new Rollback(carried, options.dryRun() ? 0 : uncarried(), handovers);
  }

  private boolean isOnKafka(String group, @Nullable GroupMove last) {
    if (last != null) {
      return last.onKafka();
    }
    boolean onRedis =
        routes.stream().anyMatch(route -> StreamGroup.find(route.key(), group).isPresent());
    if (!onRedis && topic.kafka().committed(group, topic.name()).isEmpty()) {
      throw new IllegalArgumentException(
          "Neither the stream nor the Kafka topic has a group '"
              + group
              + "'. 'migrate status' lists the groups.");
    }
    return !onRedis;
  }

  private Map<TopicPartition, Long> handledByAll(List<String> groups) {
    return groups.stream()
        .flatMap(group -> topic.nextOffsets(group).entrySet().stream())
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Math::min));
  }

  private long carry(
      Optional<Map<TopicPartition, Long>> limits,
      CopyOptions copyOptions,
      CopyListener listener,
      CountDownLatch stop) {
    return Copying.run(
            routes.stream().map(route -> new KafkaRoute(route, limits)).toList(),
            copyOptions,
            listener,
            stop)
        .copied();
  }

  private long uncarried() {
    return routes.stream().mapToLong(route -> uncarried(route, Optional.empty())).sum();
  }

  /** How many records below these offsets have yet to be carried to a stream. */
  private static long uncarried(RedisRoute route, Optional<Map<TopicPartition, Long>> below) {
    KafkaRoute home = new KafkaRoute(route, below);
    return home.lag(home.checkpoint()).orElseThrow();
  }

  private Handover moveBack(String group, @Nullable GroupMove cutover) {
    Map<TopicPartition, Long> next = topic.nextOffsets(group);
    List<PositionSearch> searches =
        routes.stream().map(route -> new PositionSearch(route, topic, next)).toList();
    Map<String, String> position = new TreeMap<>();
    long redelivered = 0;
    for (PositionSearch search : searches) {
      search.run();
      position.put(search.stream().name(), search.lastDelivered().toString());
      redelivered +=
          search.redelivered()
              + (options.dryRun() && search.foundUnhandled()
                  ? uncarried(search.route(), Optional.of(next))
                  : 0);
    }
    Handover found = new Handover(group, Outcome.WOULD_MOVE, redelivered, position, List.of());
    Optional<String> refusal =
        movement(group, next)
            .or(() -> searches.stream().flatMap(search -> search.loss().stream()).findFirst())
            .or(
                () ->
                    found
                        .excessOver(options.maxRedeliver())
                        .map(
                            excess ->
                                excess + " Let the group catch up on Kafka, or raise the limit."));
    if (refusal.isPresent() || options.dryRun()) {
      return refusal.map(found::refusedBecause).orElse(found);
    }
    try (GroupMover mover = new GroupMover(topic, group)) {
      String id = cutover == null ? "first" : cutover.id();
      // With the offsets in it, a group that went on in Kafka after a killed rollback is moved
      // anew.
      String move = id + "@" + KafkaSource.position(next).at();
      searches.forEach(
          search ->
              StreamGroup.moveOnce(
                  search.stream(), group, move, search.lastDelivered(), search.entriesRead()));
      mover.commit(GroupMove.now(false, id, position, Map.of()), Map.of());
    }
    return found.ending(Outcome.MOVED);
  }

  private Optional<String> movement(String group, Map<TopicPartition, Long> next) {
    return topic.isReadBy(group) || !topic.nextOffsets(group).equals(next)
        ? Optional.of("The group is still moving on Kafka. Stop its consumers first.")
        : Optional.empty();
  }
}
