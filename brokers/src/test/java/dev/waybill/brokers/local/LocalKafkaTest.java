package dev.waybill.brokers.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.Records;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalKafkaTest {
  @AutoClose
  private static final KafkaBroker kafka =
      LocalBrokers.forTests().kafka(Map.of("num.partitions", "3"));

  @Test
  void reportsItsVersionAndSettings() {
    assertThat(kafka.version()).matches("\\d+\\.\\d+\\.\\d+");
    assertThat(kafka.config()).containsEntry("num.partitions", "3");
  }

  @Test
  void brokerClassesAreNotOnThisClassPath() {
    assertThatThrownBy(() -> Class.forName("kafka.Kafka"))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void transactionsAndGroupsWorkOnOneNode(String protocol) throws Exception {
    kafka.createTopic(protocol, 1, Map.of());
    try (var producer =
        Records.producer(Records.at(kafka.address(), "transactional.id", protocol))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(protocol, "aborted")).get();
      producer.abortTransaction();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(protocol, "committed")).get();
      producer.commitTransaction();
    }

    assertThat(
            Records.readUntil(
                "committed", Records.at(kafka.address(), "group.protocol", protocol), protocol))
        .containsExactly("committed");
  }

  @Test
  void eachProxyCarriesAllOfItsOwnClientsTraffic() throws Exception {
    kafka.createTopic("proxied", 1, Map.of());
    String value = "x".repeat(100_000);
    try (FaultProxy publishers = kafka.openProxy();
        FaultProxy consumers = kafka.openProxy()) {
      Records.write(Records.at(publishers.address()), "proxied", value);
      Records.readUntil(value, Records.at(consumers.address()), "proxied");

      assertThat(publishers.traffic().bytesToServer()).isGreaterThan(value.length());
      assertThat(publishers.traffic().bytesToClient()).isLessThan(value.length());
      assertThat(consumers.traffic().bytesToClient()).isGreaterThan(value.length());
    }
  }

  @Test
  void restartKeepsThePortAndTheRecords() throws Exception {
    kafka.createTopic("kept", 1, Map.of());
    Records.write(kafka.clientProperties(), "kept", "a", "b");

    assertThat(kafka.kill()).contains("status 137");
    assertThat(kafka.responding()).isFalse();
    kafka.restart();

    assertThat(Records.readUntil("b", kafka.clientProperties(), "kept")).containsExactly("a", "b");
  }
}
