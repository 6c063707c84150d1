package dev.waybill.brokers;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.FaultProxy.Direction;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;

/**
 * Three Kafka brokers. The first is also the controller and coordinates all groups and
 * transactions, so faults go to the last, the victim.
 */
public final class KafkaCluster extends Topology {
  /** Node ids count from 1. */
  public static final int SIZE = 3;

  private final List<KafkaBroker> nodes;
  private final List<FaultProxy> replication;

  /** Takes running brokers, and the proxies through which the others fetch from each. */
  public KafkaCluster(List<KafkaBroker> nodes, List<FaultProxy> replication) {
    this.nodes = List.copyOf(nodes);
    this.replication = List.copyOf(replication);
    for (KafkaBroker node : nodes) {
      expect(
          "the brokers to meet",
          node,
          () -> node.answer(node.admin().describeCluster().nodes()).size() == SIZE);
    }
    // Left to Kafka, their only replica would land on any broker, the victim too.
    for (String coordinatorLog : List.of("__consumer_offsets", "__transaction_state")) {
      controller()
          .createTopic(
              new NewTopic(coordinatorLog, Map.of(0, List.of(1)))
                  .configs(Map.of("cleanup.policy", "compact", "min.insync.replicas", "1")));
    }
  }

  @Override
  public List<KafkaBroker> brokers() {
    return nodes;
  }

  /** The broker that is never harmed. Clients start from its address. */
  public KafkaBroker controller() {
    return nodes.get(0);
  }

  /** The first leader of the topics that {@link #createTopic} makes. */
  public KafkaBroker victim() {
    return nodes.get(SIZE - 1);
  }

  /** Creates a topic of one partition that the victim leads. */
  public void createTopic(String name, int replicas, Map<String, String> config) {
    List<Integer> assignment = IntStream.range(0, replicas).mapToObj(i -> SIZE - i).toList();
    controller().createTopic(new NewTopic(name, Map.of(0, assignment)).configs(config));
  }

  /**
   * Drops the victim's replies to its followers. They count as in sync until {@code
   * replica.lag.time.max.ms} has passed.
   */
  public void stallReplication() {
    replication().drop(Direction.TO_CLIENT);
  }

  /** The proxy through which the victim's followers fetch. */
  public FaultProxy replication() {
    return replication.get(SIZE - 1);
  }

  /**
   * Waits until this many replicas are in sync, the leader among them, and returns the evidence.
   */
  public String awaitInSync(String topic, int replicas) {
    expect(
        replicas + " in-sync replicas of " + topic,
        victim(),
        () -> partition(topic).isr().size() == replicas);
    return "%s of the replicas of %s in sync".formatted(replicas, topic);
  }

  /**
   * After the victim has been killed, waits until another broker leads the topic, and returns the
   * evidence.
   */
  public String awaitNewLeader(String topic) {
    expect(
        "a new leader of " + topic, controller(), () -> leader(topic) > 0 && leader(topic) != SIZE);
    return "The leader of %s moved from broker %s to broker %s"
        .formatted(topic, SIZE, leader(topic));
  }

  @Override
  public void close() {
    super.close();
    replication.forEach(FaultProxy::close);
  }

  private int leader(String topic) {
    Node leader = partition(topic).leader();
    return leader == null ? Node.noNode().id() : leader.id();
  }

  private TopicPartitionInfo partition(String topic) {
    return requireNonNull(
            controller()
                .answer(controller().admin().describeTopics(List.of(topic)).allTopicNames())
                .get(topic))
        .partitions()
        .get(0);
  }
}
