package dev.waybill.benchmarks.peers;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.transport.Message;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.jspecify.annotations.Nullable;

/** kafka-clients tuned by hand, with a commit after each poll's records are handled. */
final class TunedKafka extends KafkaPeer {
  private static final Map<String, Object> SYSTEM_BUFFERS =
      Map.of("send.buffer.bytes", -1, "receive.buffer.bytes", -1);

  private final KafkaProducer<byte[], byte[]> producer;
  private final Callback onAnswer = (metadata, failure) -> failIf(failure);

  /** {@code forLatency} turns the producer's lingering off, as anyone tuning for latency would. */
  TunedKafka(KafkaBroker kafka, int consumers, boolean forLatency, Sink sink) {
    super(kafka, consumers, sink);
    Map<String, Object> producing = producerProperties();
    producing.putAll(SYSTEM_BUFFERS);
    producing.put("batch.size", 512 * 1024);
    if (forLatency) {
      producing.put("linger.ms", 0);
    }
    producer = new KafkaProducer<>(producing);
    onClose(producer::close);

    Map<String, Object> consuming = consumerProperties();
    consuming.putAll(SYSTEM_BUFFERS);
    consuming.put("max.poll.records", 10_000);
    for (int i = 0; i < consumers; i++) {
      KafkaConsumer<byte[], byte[]> consumer = new KafkaConsumer<>(consuming);
      consumer.subscribe(List.of(topic));
      onClose(consumer::close);
      loop(() -> consume(consumer));
    }
    awaitSharing(consumers);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback reports failures.
  public void publish(Message message) {
    producer.send(recordOf(message), onAnswer);
  }

  @Override
  public void flush() {
    producer.flush();
  }

  private void consume(KafkaConsumer<byte[], byte[]> consumer) {
    ConsumerRecords<byte[], byte[]> records = consumer.poll(BLOCK);
    if (!records.isEmpty()) {
      records.forEach(record -> sink.handled(record.value()));
      consumer.commitAsync();
      sink.acknowledged(records.count());
    }
  }

  private void failIf(@Nullable Exception failure) {
    if (failure != null) {
      sink.failed(failure);
    }
  }
}
