package dev.waybill.migration.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.kafka.ClientProperties;
import dev.waybill.kafka.KafkaConnection;
import dev.waybill.kafka.KafkaProvider;
import dev.waybill.migration.Workload;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TransactionsTest {
  @AutoClose
  private final KafkaConnection kafka =
      KafkaConnection.connect(TransportUrl.parse(Workload.KAFKA_URL, new KafkaProvider()));

  @Test
  void commitIsAskedForOnlyOnceTheLastRecordIsStored() {
    KafkaTopic topic = new KafkaTopic(kafka, "t-" + UUID.randomUUID());
    topic.createIfMissing(new NewTopic(topic.name(), 1, (short) 1));
    Map<String, Object> properties = Transactions.properties(topic, "test");
    properties.put("linger.ms", 50_000);
    List<Long> storedAtCommit = new ArrayList<>();

    try (Producer<byte[], byte[]> producer =
        new KafkaProducer<>(properties) {
          @Override
          public void commitTransaction() {
            storedAtCommit.addAll(topic.writtenEnds().values());
            super.commitTransaction();
          }
        }) {
      producer.initTransactions();
      producer.beginTransaction();
      var sent = producer.send(new ProducerRecord<>(topic.name(), new byte[1]));
      Transactions.commit(producer);
      assertThat(sent).isDone();
    }

    assertThat(storedAtCommit).containsExactly(1L);
  }

  @Test
  void flushGivesUpOnABrokerThatHasGoneSilent() {
    String name = "t-" + UUID.randomUUID();
    new KafkaTopic(kafka, name).createIfMissing(new NewTopic(name, 1, (short) 1));
    try (FaultProxy proxy = Workload.KAFKA.openProxy()) {
      Producer<byte[], byte[]> producer =
          new KafkaProducer<>(ClientProperties.of("kafka://" + proxy.address()).producer());
      try {
        producer.partitionsFor(name);
        proxy.silenceAll();
        var unused = producer.send(new ProducerRecord<>(name, new byte[1]));

        assertThatThrownBy(() -> Transactions.flush(producer, Duration.ofMillis(100)))
            .isInstanceOf(TimeoutException.class);
      } finally {
        producer.close(Duration.ZERO);
      }
    }
  }
}
