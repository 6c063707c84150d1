package dev.waybill.kafka;

import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Sizes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The ways in which a topic's settings can lose messages. */
public final class TopicRisks {
  /** The sentence for a topic that is not replicated. */
  public static final String ONE_REPLICA =
      "The topic has one replica, so it is lost with that broker's disk.";

  private TopicRisks() {}

  /** A sentence for each, in a list that the caller may add to. */
  public static List<String> of(Map<String, String> config, int replicas) {
    List<String> risks = new ArrayList<>();
    String cleanup = config.getOrDefault("cleanup.policy", "delete");
    long millis = Long.parseLong(config.getOrDefault("retention.ms", "-1"));
    long bytes = Long.parseLong(config.getOrDefault("retention.bytes", "-1"));
    if (cleanup.contains("delete") && millis >= 0) {
      risks.add(
          "Kafka deletes records after "
              + Durations.format(Duration.ofMillis(millis))
              + " (retention.ms), handled or not.");
    }
    if (cleanup.contains("delete") && bytes >= 0) {
      risks.add(
          "Kafka deletes a partition's oldest records beyond "
              + Sizes.format(bytes)
              + " (retention.bytes), handled or not.");
    }
    if (cleanup.contains("compact")) {
      risks.add(
          "The topic is compacted (cleanup.policy), so a key's older records are deleted, handled or not.");
    }
    if (replicas == 1) {
      risks.add(ONE_REPLICA);
    } else if ("1".equals(config.get("min.insync.replicas"))) {
      risks.add(
          "With min.insync.replicas=1 the leader alone can confirm a publish, and lose it when it fails.");
    }
    if ("true".equals(config.get("unclean.leader.election.enable"))) {
      risks.add(
          "With unclean.leader.election.enable=true a replica that lacks confirmed records can become the leader.");
    }
    return risks;
  }
}
