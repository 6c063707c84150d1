package dev.waybill.migration;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.waybill.migration.Status.Group;
import dev.waybill.migration.Status.Home;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Copy;
import dev.waybill.migration.kafka.GroupMove;
import dev.waybill.migration.kafka.KafkaSource;
import dev.waybill.migration.kafka.KafkaTopic;
import dev.waybill.migration.kafka.StateTopic;
import dev.waybill.migration.redis.StreamGroup;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;

/** Reads both sides for a {@link Status}, and changes nothing. */
final class Survey {
  private final Side from;
  private final Side to;
  private final Choices choices;
  private final List<String> warnings = new ArrayList<>();

  Survey(Side from, Side to, Choices choices) {
    this.from = from;
    this.to = to;
    this.choices = choices;
  }

  Status take(List<? extends Route> routes) {
    List<Checkpoint> checkpoints = new ArrayList<>();
    OptionalLong lag = OptionalLong.of(0);
    for (Route route : routes) {
      Optional<Checkpoint> checkpoint = route.checkpoint();
      checkpoint.ifPresent(checkpoints::add);
      lag = sum(lag, route.lag(checkpoint));
    }
    checkpoints.forEach(checkpoint -> warnings.addAll(checkpoint.omissions()));
    boolean running = checkpoints.stream().anyMatch(Copy::seemsRunning);
    List<Group> groups = from.kind == Side.Kind.STREAMS ? groups() : List.of();
    Optional<Instant> lastCommit =
        checkpoints.stream()
            .filter(each -> !each.isInferred())
            .map(each -> Instant.ofEpochMilli(each.writtenMillis()))
            .max(Comparator.naturalOrder());
    Choices begun =
        checkpoints.stream()
            .findFirst()
            .map(checkpoint -> choices.with(checkpoint.layout()))
            .orElse(choices);
    return new Status(
        checkpoints.stream().mapToLong(Checkpoint::copied).sum(),
        lag,
        running,
        lastCommit,
        groups,
        warnings,
        new NextSteps(from, to, begun).list(stage(checkpoints, running, lag), groups));
  }

  private NextSteps.Stage stage(List<Checkpoint> checkpoints, boolean running, OptionalLong lag) {
    if (running || checkpoints.stream().anyMatch(Checkpoint::isInferred)) {
      return NextSteps.Stage.RUNNING;
    }
    if (to.kind == Side.Kind.KAFKA && !to.kafkaTopic().exists()) {
      return NextSteps.Stage.NO_TOPIC;
    }
    return !checkpoints.isEmpty() && lag.equals(OptionalLong.of(0))
        ? NextSteps.Stage.DRAINED
        : NextSteps.Stage.STOPPED;
  }

  private List<Group> groups() {
    Map<String, GroupMove> moves =
        to.kind == Side.Kind.KAFKA ? new StateTopic(to.kafkaTopic()).moves() : Map.of();
    Map<String, List<StreamGroup>> onRedis =
        new TreeMap<>(
            from.keys().stream()
                .flatMap(key -> StreamGroup.allOf(key).stream())
                .collect(groupingBy(StreamGroup::name)));
    moves.keySet().forEach(name -> onRedis.putIfAbsent(name, List.of()));
    return onRedis.entrySet().stream()
        .map(
            group ->
                Optional.ofNullable(moves.get(group.getKey()))
                    .filter(GroupMove::onKafka)
                    .map(cutover -> onKafka(group.getKey(), group.getValue(), cutover))
                    .orElseGet(() -> onRedis(group.getKey(), group.getValue())))
        .toList();
  }

  private Group onRedis(String name, List<StreamGroup> streams) {
    if (to.kind == Side.Kind.KAFKA && to.kafkaTopic().isReadBy(name)) {
      warnings.add(
          "The group '"
              + name
              + "' has members on Kafka but has not been cut over, so they repeat what Redis delivers. Stop them.");
    }
    return new Group(
        name,
        Home.REDIS,
        streams.stream().map(each -> each.lastDelivered().toString()).collect(joining(",")),
        streams.stream().mapToLong(StreamGroup::pending).sum(),
        streams.stream().map(StreamGroup::lag).reduce(OptionalLong.of(0), Survey::sum));
  }

  private Group onKafka(String name, List<StreamGroup> streams, GroupMove cutover) {
    if (streams.stream()
        .anyMatch(
            each ->
                !each.lastDelivered()
                    .toString()
                    .equals(cutover.lastDelivered().get(each.stream().name())))) {
      warnings.add(
          "The group '"
              + name
              + "' has read from Redis since its cutover, so messages are handled on both sides. Stop its Redis consumers.");
    }
    KafkaTopic topic = to.kafkaTopic();
    Map<TopicPartition, Long> next = topic.nextOffsets(name);
    if (topic.kafka().committed(name, topic.name()).isEmpty()) {
      warnings.add(
          "Kafka no longer has the offsets of the group '"
              + name
              + "', which expire when it is away for offsets.retention.minutes. The cutover set "
              + cutover.offsets()
              + ".");
    }
    return new Group(
        name,
        Home.KAFKA,
        KafkaSource.position(next).at(),
        0,
        OptionalLong.of(topic.count(next, topic.ends(List.of()), any -> true)));
  }

  private static OptionalLong sum(OptionalLong one, OptionalLong other) {
    return one.isPresent() && other.isPresent()
        ? OptionalLong.of(one.getAsLong() + other.getAsLong())
        : OptionalLong.empty();
  }
}
