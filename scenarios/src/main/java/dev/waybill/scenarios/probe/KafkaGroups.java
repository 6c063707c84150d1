package dev.waybill.scenarios.probe;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.KafkaBroker;
import java.time.Duration;
import org.apache.kafka.clients.admin.FinalizedVersionRange;

/** Asks a Kafka about {@code group.protocol=consumer}, under which the broker has the say. */
final class KafkaGroups {
  // The default of group.consumer.max.session.timeout.ms.
  private static final Duration LONGEST_SESSION = Duration.ofSeconds(60);

  private KafkaGroups() {}

  static boolean hasConsumerProtocol(KafkaBroker kafka) {
    FinalizedVersionRange level =
        kafka
            .answer(kafka.admin().describeFeatures().featureMetadata())
            .finalizedFeatures()
            .get("group.version");
    return level != null && level.maxVersionLevel() > 0;
  }

  /** How long a silent member keeps its partitions. */
  static Duration consumerSession(KafkaBroker kafka) {
    try {
      String millis = kafka.config().get("group.consumer.session.timeout.ms");
      return millis == null ? LONGEST_SESSION : Duration.ofMillis(Long.parseLong(millis));
    } catch (BrokerException notAllowedToAsk) {
      return LONGEST_SESSION;
    }
  }
}
