package dev.waybill.scenarios.probe;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.brokers.process.Patience;
import dev.waybill.kafka.KafkaConnection;
import dev.waybill.kafka.KafkaProvider;
import dev.waybill.kafka.Records;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Work;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.venue.Venue;
import dev.waybill.transport.DeadLetters;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Looks at a Kafka topic and its groups' offsets. */
final class KafkaProbe implements Probe {
  private static final long SEGMENT_BYTES = 1 << 20;
  private static final int RECORD_OVERHEAD_BYTES = 100;
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final CellPlan plan;
  private final Venue venue;
  private final String topic;
  private final KafkaConnection kafka;

  KafkaProbe(CellPlan plan, Venue venue, String topic) {
    this.plan = plan;
    this.venue = venue;
    this.topic = topic;

    kafka = KafkaConnection.connect(TransportUrl.parse(venue.kafkaUrl(), new KafkaProvider()));
  }

  /** Retention removes whole segments, so the messages over the cap must fill several. */
  static long sizeToFillSegments(Values parameters) {
    long over = (long) parameters.get(Parameters.MESSAGES) - parameters.get(Parameters.MAXLEN);
    long size = over <= 0 ? 0 : Math.min(4 * SEGMENT_BYTES / over, SEGMENT_BYTES * 6 / 10);
    long affordable = (1L << 30) / Math.max(1, parameters.get(Parameters.MESSAGES));
    return Math.max(Math.min(size, affordable), parameters.get(Parameters.SIZE));
  }

  @Override
  public void prepare() {
    if (venue.isExternal()
        && brokerRunsSessions()
        && !KafkaGroups.hasConsumerProtocol(venue.kafka())) {
      throw new UnavailableException(
          venue.kafka() + " lacks group.protocol=consumer, which came with Kafka 4.0.");
    }
    Map<String, String> config =
        plan.scenario().capped() ? Map.of("segment.bytes", Long.toString(SEGMENT_BYTES)) : Map.of();
    // Messages with no key have an order only within one partition.
    boolean one = plan.parameters().get(Parameters.KEYS) == 0 || plan.scenario().capped();
    int partitions = one ? 1 : plan.parameters().get(Parameters.TOPIC_PARTITIONS);
    venue
        .topology(KafkaCluster.class)
        .filter(unused -> plan.needs().contains(Need.REPLICAS))
        .ifPresentOrElse(
            cluster -> cluster.createTopic(topic, KafkaCluster.SIZE, config),
            () -> venue.kafka().createTopic(topic, partitions, config));
  }

  @Override
  public Duration takeoverTime(Duration lease) {
    return brokerRunsSessions()
        ? Collections.max(List.of(lease, KafkaGroups.consumerSession(venue.kafka())))
        : lease;
  }

  @Override
  public Work workLeft(String group) {
    Map<TopicPartition, Long> committed = kafka.committed(group, topic);
    boolean done =
        kafka.ends(partitions()).entrySet().stream()
            .allMatch(end -> end.getValue().equals(committed.getOrDefault(end.getKey(), 0L)));
    return done ? Work.NONE : Work.SOME;
  }

  @Override
  public boolean sharedOut(String group, int members) {
    int partitions = partitions().size();
    List<Integer> shares =
        kafka.members(group).stream()
            .map(MemberDescription::assignment)
            .map(assignment -> assignment.topicPartitions().size())
            .toList();
    return shares.size() == members
        && shares.stream().mapToInt(Integer::intValue).sum() == partitions
        && Collections.max(shares) - Collections.min(shares) <= 1;
  }

  @Override
  public Optional<String> describe() {
    List<TopicPartition> partitions = partitions();
    return Optional.of(
        "The log start offset is %s and the log end offset is %s%s."
            .formatted(
                Words.number(sum(kafka.starts(partitions))),
                Words.number(sum(kafka.ends(partitions))),
                partitions.size() == 1
                    ? ""
                    : ", summed over " + partitions.size() + " partitions"));
  }

  /**
   * Kafka applies retention in periodic passes. Setting the cap now makes that one pass, so the log
   * start has stopped moving when the consumer returns.
   */
  @Override
  public long trimmed(long published, long size) {
    long cap = plan.parameters().get(Parameters.MAXLEN) * (size + RECORD_OVERHEAD_BYTES);
    if (published * size <= cap + SEGMENT_BYTES) {
      return 0;
    }
    setRetention(cap);
    Patience.within(
        PATIENCE, () -> sum(kafka.starts(partitions())) > 0 && storedBytes() < cap + SEGMENT_BYTES);
    setRetention(-1);
    return sum(kafka.starts(partitions()));
  }

  @Override
  public boolean scan(String group, BiConsumer<Message, Whereabouts> visitor) {
    Map<TopicPartition, Long> committed = kafka.committed(group, topic);
    Map<TopicPartition, Long> ends = kafka.ends(partitions());
    Map<String, Object> properties = kafka.properties().consumer();
    properties.put("auto.offset.reset", "earliest");
    properties.put("fetch.max.wait.ms", 10);
    try (KafkaConsumer<byte[], byte[]> consumer = kafka.consumer(properties)) {
      consumer.assign(ends.keySet());
      long deadline = System.nanoTime() + PATIENCE.toNanos();
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        if (System.nanoTime() - deadline > 0) {
          throw new BrokerException(
              "Kafka did not give the rest of " + topic + " within a minute.");
        }
        for (var record : consumer.poll(Duration.ofMillis(100))) {
          long position = committed.getOrDefault(new TopicPartition(topic, record.partition()), 0L);
          visitor.accept(
              Records.toMessage(record),
              record.offset() < position ? Whereabouts.BEHIND : Whereabouts.WAITING);
          deadline = System.nanoTime() + PATIENCE.toNanos();
        }
      }
    }
    return true;
  }

  @Override
  public void cleanUp(Collection<String> groups) {
    List<String> topics =
        Stream.of(topic, DeadLetters.topicFor(topic))
            .filter(name -> kafka.describe(name).isPresent())
            .toList();
    kafka.await("remove the cell's topics", kafka.admin().deleteTopics(topics).all());
    for (String group : groups) {
      // A killed member would stay until its session ends, and a group with members cannot be
      // removed.
      if (!kafka.members(group).isEmpty()) {
        kafka.awaitUnless(
            KafkaException.class,
            "remove the cell's dead consumers",
            kafka
                .admin()
                .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                .all());
      }
      Patience.within(
          takeoverTime(plan.lease()).plus(PATIENCE), () -> kafka.members(group).isEmpty());
      kafka.awaitUnless(
          GroupIdNotFoundException.class,
          "remove the cell's group",
          kafka.admin().deleteConsumerGroups(List.of(group)).all());
    }
  }

  @Override
  public void close() {
    kafka.close();
  }

  private boolean brokerRunsSessions() {
    return "consumer".equalsIgnoreCase(plan.settings().get("group.protocol"));
  }

  private void setRetention(long bytes) {
    AlterConfigOp change =
        new AlterConfigOp(
            new ConfigEntry("retention.bytes", Long.toString(bytes)), AlterConfigOp.OpType.SET);
    kafka.await(
        "set the topic's retention",
        kafka
            .admin()
            .incrementalAlterConfigs(
                Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)))
            .all());
  }

  private long storedBytes() {
    return Collections.max(KafkaLogs.bytesByBroker(venue.kafka(), topic).values());
  }

  private List<TopicPartition> partitions() {
    return kafka.describe(topic).map(KafkaConnection::partitions).orElse(List.of());
  }

  private static long sum(Map<TopicPartition, Long> offsets) {
    return offsets.values().stream().mapToLong(Long::longValue).sum();
  }
}
