package dev.waybill.brokers.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.Records;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.junit.jupiter.api.Test;

class KafkaClusterTest {
  @Test
  void electionLosesExactlyWhatTheFollowersNeverGot() throws Exception {
    try (KafkaCluster cluster =
        LocalBrokers.forTests().kafkaCluster(Map.of("replica.lag.time.max.ms", "3000"))) {
      Map<String, String> all = Records.at(cluster.controller().address());
      cluster.createTopic(
          "orders",
          2,
          Map.of("min.insync.replicas", "1", "unclean.leader.election.enable", "true"));
      cluster.awaitInSync("orders", 2);
      Records.write(all, "orders", "replicated");

      cluster.stallReplication();
      Records.write(Records.at(cluster.controller().address(), "acks", "1"), "orders", "lost");
      cluster.awaitInSync("orders", 1);
      cluster.victim().kill();
      assertThat(cluster.awaitNewLeader("orders")).endsWith("to broker 2");
      Records.write(all, "orders", "later");

      assertThat(Records.readUntil("later", all, "orders")).containsExactly("replicated", "later");
      assertThat(cluster.replication().traffic().bytesDropped()).isPositive();
    }
  }

  @Test
  void theVictimCoordinatesNeitherGroupsNorTransactions() {
    try (KafkaCluster cluster = LocalBrokers.forTests().kafkaCluster(Map.of())) {
      KafkaBroker spared = cluster.controller();
      List<String> logs = List.of("__consumer_offsets", "__transaction_state");

      assertThat(spared.answer(spared.admin().describeTopics(logs).allTopicNames()).values())
          .flatExtracting(TopicDescription::partitions)
          .flatExtracting(TopicPartitionInfo::replicas)
          .extracting(Node::id)
          .containsExactly(1, 1);
    }
  }
}
