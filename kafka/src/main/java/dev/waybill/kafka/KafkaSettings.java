package dev.waybill.kafka;

import dev.waybill.transport.spi.Setting;
import java.nio.file.Path;
import java.util.List;

/** The settings of {@code kafka://}, beside the common ones and Kafka's own properties. */
final class KafkaSettings {
  /** Where messages with no key go. */
  enum Keyless {
    SPREAD,
    ORDERED
  }

  /** What to do about a topic that does not exist. */
  enum MissingTopic {
    CREATE,
    REFUSE
  }

  static final Setting<Path> PROPERTIES =
      Setting.path(
          "properties", "A Kafka client.properties file. The URL's own settings win over it.");
  static final Setting<Boolean> TLS =
      Setting.flag("tls", "Connect with TLS, and verify the host name.");
  static final Setting<Path> CA =
      Setting.path("ca", "The certificates to trust, as PEM. It turns TLS on.");
  static final Setting<String> PASSWORD_ENV =
      Setting.text("password-env", "The environment variable that holds the SASL password.");
  static final Setting<MissingTopic> MISSING_TOPIC =
      Setting.choice(
          "missing-topic",
          MissingTopic.CREATE,
          "What a publisher or subscriber does when its topic does not exist.");
  static final Setting<Integer> PARTITIONS =
      Setting.integer(
          "partitions",
          1,
          100_000,
          "Partitions of a topic that has to be created. Unset, the broker decides.");
  static final Setting<Keyless> KEYLESS =
      Setting.choice(
          "keyless",
          Keyless.SPREAD,
          "Messages with no key are spread over the partitions, or all go to partition 0, which keeps their order and gives them to one worker.");

  static final List<Setting<?>> ALL =
      List.of(PROPERTIES, TLS, CA, PASSWORD_ENV, MISSING_TOPIC, PARTITIONS, KEYLESS);

  private KafkaSettings() {}
}
