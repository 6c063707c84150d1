package dev.waybill.scenarios.probe;

import dev.waybill.brokers.KafkaBroker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.Node;

/** Asks Kafka's brokers what is on their disks, which includes what is not yet replicated. */
public final class KafkaLogs {
  private KafkaLogs() {}

  private record Replica(int node, int partition, long bytes) {}

  /** The bytes of a topic's log on each live broker that has it, by node id. */
  public static Map<Integer, Long> bytesByBroker(KafkaBroker kafka, String topic) {
    return replicas(kafka, topic).stream()
        .collect(Collectors.toMap(Replica::node, Replica::bytes, Long::sum));
  }

  /** Whether a partition of this number or a higher one has records. */
  public static boolean usesPartitionsFrom(KafkaBroker kafka, String topic, int first) {
    return replicas(kafka, topic).stream()
        .anyMatch(replica -> replica.partition() >= first && replica.bytes() > 0);
  }

  private static List<Replica> replicas(KafkaBroker kafka, String topic) {
    List<Integer> nodes =
        kafka.answer(kafka.admin().describeCluster().nodes()).stream().map(Node::id).toList();
    List<Replica> replicas = new ArrayList<>();
    kafka
        .answer(kafka.admin().describeLogDirs(nodes).allDescriptions())
        .forEach(
            (node, folders) ->
                folders.values().stream()
                    .flatMap(folder -> folder.replicaInfos().entrySet().stream())
                    .filter(log -> log.getKey().topic().equals(topic))
                    .forEach(
                        log ->
                            replicas.add(
                                new Replica(
                                    node, log.getKey().partition(), log.getValue().size()))));
    return replicas;
  }
}
