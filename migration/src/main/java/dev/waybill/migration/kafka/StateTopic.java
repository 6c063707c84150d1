package dev.waybill.migration.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.kafka.Deadline;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.StoredJson;
import dev.waybill.transport.spi.Backoff;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * The compacted topic beside a target that holds its checkpoints and the sides of its groups.
 *
 * <p>They have a partition each, so that a killed copy's open transaction cannot hide a cutover.
 */
public final class StateTopic {
  private static final int CHECKPOINTS = 0;
  private static final int GROUPS = 1;
  private static final String SUFFIX = ".waybill-migration";
  private static final Duration MARKER_WAIT = Duration.ofSeconds(1);

  private final KafkaTopic state;

  public StateTopic(KafkaTopic target) {
    state = new KafkaTopic(target.kafka(), nameFor(target.name()));
  }

  public static String nameFor(String topic) {
    return topic + SUFFIX;
  }

  /** Creates it if need be, as well replicated as the target. */
  public void create(TopicDescription target) {
    short replicas = (short) target.partitions().get(0).replicas().size();
    state
        .kafka()
        .createIfMissing(
            new NewTopic(state.name(), 2, replicas)
                .configs(Map.of("cleanup.policy", "compact", "segment.bytes", "1048576")));
    if (!state
            .kafka()
            .topicConfig(state.name())
            .getOrDefault("cleanup.policy", "compact")
            .equals("compact")
        || state.partitions().size() < 2) {
      throw new IllegalArgumentException(
          "The topic '"
              + state.name()
              + "' holds the migration's state, and needs 2 partitions and cleanup.policy=compact. Alter it.");
    }
  }

  /** The last checkpoint of a source; {@code certain} waits for every open transaction to end. */
  Optional<Checkpoint> checkpoint(String source, boolean certain) {
    return Optional.ofNullable(latest(CHECKPOINTS, certain).get(source))
        .map(bytes -> StoredJson.read(bytes, Checkpoint.class, state.name()));
  }

  /** The last move of each group that has had one. */
  public Map<String, GroupMove> moves() {
    Map<String, GroupMove> moves = new TreeMap<>();
    latest(GROUPS, true)
        .forEach(
            (group, bytes) ->
                moves.put(group, StoredJson.read(bytes, GroupMove.class, state.name())));
    return moves;
  }

  ProducerRecord<byte[], byte[]> record(String source, Checkpoint checkpoint) {
    return new ProducerRecord<>(
        state.name(), CHECKPOINTS, source.getBytes(UTF_8), StoredJson.write(checkpoint));
  }

  ProducerRecord<byte[], byte[]> record(String group, GroupMove move) {
    return new ProducerRecord<>(
        state.name(), GROUPS, group.getBytes(UTF_8), StoredJson.write(move));
  }

  private Map<String, byte[]> latest(int number, boolean certain) {
    Map<String, byte[]> latest = new HashMap<>();
    if (state.exists()) {
      List<TopicPartition> partition = List.of(new TopicPartition(state.name(), number));
      Map<TopicPartition, Long> written =
          state.kafka().offsets(partition, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
      Scan.forEach(
          state,
          Map.of(),
          certain ? written : decided(partition.get(0), written),
          (same, record) -> {
            if (record.key() != null) {
              latest.compute(new String(record.key(), UTF_8), (key, earlier) -> record.value());
            }
          });
    }
    return latest;
  }

  /**
   * A commit returns a moment before readers can see it, so give an open transaction that moment.
   */
  private Map<TopicPartition, Long> decided(
      TopicPartition partition, Map<TopicPartition, Long> written) {
    Deadline deadline = Deadline.after(MARKER_WAIT);
    Backoff backoff = Backoff.forReconnecting();
    Map<TopicPartition, Long> stable = state.kafka().ends(List.of(partition));
    while (stable.getOrDefault(partition, 0L) < written.getOrDefault(partition, 0L)
        && !deadline.passed()) {
      LockSupport.parkNanos(backoff.next().toNanos());
      stable = state.kafka().ends(List.of(partition));
    }
    return stable;
  }
}
