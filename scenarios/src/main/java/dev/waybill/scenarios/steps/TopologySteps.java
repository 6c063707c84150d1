package dev.waybill.scenarios.steps;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.model.Need;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.scenarios.model.Values;
import dev.waybill.scenarios.probe.KafkaLogs;
import dev.waybill.scenarios.stage.Faults;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.stage.StepKind;
import dev.waybill.scenarios.stage.Workload;
import dev.waybill.transport.spi.Setting;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;

/** Steps about replicas, partitions and the nodes of a cluster. */
final class TopologySteps {
  private static final Setting<Lag> UNTIL =
      Setting.choice(
          "until",
          Lag.STALLED,
          "With out-of-sync, wait until Kafka counts only the leader as in sync.");
  private static final Setting<Integer> TOTAL =
      Setting.integer("total", 2, 128, "The partitions afterwards.").withDefault("8");

  static final List<StepKind> ALL =
      List.of(
          StepKind.of(
                  "lag-replicas",
                  "Lets the replicas catch up, then stops replication.",
                  TopologySteps::lagReplicas)
              .taking(UNTIL)
              .needing(Need.REPLICAS),
          StepKind.of(
                  "fail-over",
                  "Kills the primary while it is ahead, and waits until a replica has taken over.",
                  (stage, given) -> failOver(stage))
              .needing(Need.REPLICAS),
          StepKind.of(
                  "add-partitions",
                  "Adds partitions to the Kafka topic, and publishes until they are used.",
                  TopologySteps::addPartitions)
              .taking(TOTAL),
          StepKind.of(
              "count-bus-messages",
              "Reports how many publishes crossed a Redis Cluster's bus.",
              (stage, given) -> countBusMessages(stage)));

  private enum Lag {
    STALLED,
    OUT_OF_SYNC
  }

  private TopologySteps() {}

  private static void lagReplicas(Stage stage, Values given) {
    stage.faults().begin("replication-stalled");
    stage.venue().topology(RedisSentinel.class).ifPresent(RedisSentinel::stallReplication);
    stage.faults().spare(stage.workload().lastId());
    stage
        .venue()
        .topology(KafkaCluster.class)
        .ifPresent(
            cluster -> {
              stage
                  .waiter()
                  .until("the followers to catch up", () -> leadBytes(stage, cluster) == 0);
              cluster.stallReplication();
              if (given.get(UNTIL) == Lag.OUT_OF_SYNC) {
                // A follower falls out of sync only once there is something that it lacks.
                stage.workload().send(1, Rate.UNLIMITED);
                stage.faults().prove(cluster.awaitInSync(stage.topic(), 1));
                stage.workload().awaitOutcomes();
              }
            });
  }

  private static long leadBytes(Stage stage, KafkaCluster cluster) {
    Collection<Long> sizes = KafkaLogs.bytesByBroker(cluster.controller(), stage.topic()).values();
    return Collections.max(sizes) - Collections.min(sizes);
  }

  private static void failOver(Stage stage) {
    Optional<KafkaCluster> cluster = stage.venue().topology(KafkaCluster.class);
    Optional<RedisSentinel> sentinel = stage.venue().topology(RedisSentinel.class);
    LongSupplier lead =
        () ->
            cluster
                .map(kafka -> leadBytes(stage, kafka))
                .orElseGet(() -> sentinel.orElseThrow().lagBytes());
    Faults faults = stage.faults();
    stage
        .waiter()
        .until(
            "the primary to get ahead",
            () -> stage.workload().hasAllOutcomes() || lead.getAsLong() > 0);
    long bytes = lead.getAsLong();
    if (bytes == 0) {
      faults.misfire("The replicas had all that the primary had.");
    }
    faults.prove("The primary was " + Words.count(bytes, "byte") + " ahead of its replicas");
    BrokerFaults.kill(stage);
    faults.prove(
        cluster
            .map(kafka -> kafka.awaitNewLeader(stage.topic()))
            .orElseGet(() -> sentinel.orElseThrow().awaitPromotion()));
    stage.observe(
        cluster
            .map(
                kafka ->
                    "Recovery rests on broker.session.timeout.ms="
                        + kafka.controller().config().get("broker.session.timeout.ms"))
            .orElse(
                "Recovery rests on Sentinel's down-after-milliseconds="
                    + RedisSentinel.DOWN_AFTER.toMillis()));
    stage.waiter().until("the new primary to serve the topic", stage.probe()::answers);
    stage.workload().awaitOutcomes();
  }

  private static void addPartitions(Stage stage, Values given) {
    KafkaBroker kafka = stage.venue().kafka();
    Workload workload = stage.workload();
    int total = given.get(TOTAL);
    if (stage.plan().parameters().get(Parameters.KEYS) < 2) {
      stage.faults().misfire("It takes several keys for some to move to a new partition.");
      return;
    }
    stage.faults().begin("partitions-added");
    kafka.answer(
        kafka
            .admin()
            .createPartitions(Map.of(stage.topic(), NewPartitions.increaseTo(total)))
            .all());
    int before = stage.plan().parameters().get(Parameters.TOPIC_PARTITIONS);
    for (int tries = 0; !KafkaLogs.usesPartitionsFrom(kafka, stage.topic(), before); tries++) {
      if (tries == 600) {
        stage.faults().misfire("The producer sent nothing to the new partitions.");
        return;
      }
      workload.send(4, Rate.UNLIMITED);
      workload.awaitOutcomes();
      stage.waiter().pass(Duration.ofMillis(50));
    }
    stage
        .faults()
        .prove(
            "The topic went from "
                + before
                + " to "
                + total
                + " partitions, and the producer began to use the new ones");
  }

  private static void countBusMessages(Stage stage) {
    RedisCluster cluster =
        stage
            .venue()
            .topology(RedisCluster.class)
            .orElseThrow(
                () -> new UnavailableException("Counting bus messages needs 'topology: cluster'."));
    long published = stage.tally().confirmedCount();
    boolean sharded = Boolean.parseBoolean(stage.plan().settings().get("sharded"));
    long expected = sharded ? 0 : published * (cluster.brokers().size() - 1);
    LongSupplier crossed =
        () ->
            cluster.brokers().stream()
                .map(node -> node.fields("CLUSTER", "INFO"))
                .flatMap(
                    info ->
                        Stream.of("publish", "publishshard")
                            .map(
                                kind ->
                                    info.getOrDefault(
                                        "cluster_stats_messages_" + kind + "_received", "0")))
                .mapToLong(Long::parseLong)
                .sum();
    stage.waiter().until("the publishes to cross the bus", () -> crossed.getAsLong() >= expected);
    if (sharded && crossed.getAsLong() > 0) {
      stage.convict("Sharded publishes left their shard.");
    }
    stage.observe(
        "For "
            + Words.number(published)
            + " publishes, the other nodes got "
            + Words.count(crossed.getAsLong(), "message")
            + " over the cluster bus: "
            + (sharded ? "SPUBLISH stays within one shard" : "PUBLISH reaches every node"));
  }
}
