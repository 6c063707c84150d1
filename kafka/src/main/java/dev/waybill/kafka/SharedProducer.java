package dev.waybill.kafka;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.PartitionInfo;

/** A producer that never blocks, and a thread for the sends that it could not take at once. */
final class SharedProducer implements AutoCloseable {
  private static final long RETRY_MILLIS = 2;

  private final Producer<byte[], byte[]> producer;
  private final ScheduledExecutorService retries =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "waybill-kafka-sender");
            thread.setDaemon(true);
            return thread;
          });

  SharedProducer(KafkaConnection kafka, int batchBytes) {
    Map<String, Object> properties = kafka.properties().producer();
    properties.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 0);
    properties.put(ProducerConfig.BATCH_SIZE_CONFIG, batchBytes);
    producer = kafka.producer(properties);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the same outcome.
  void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
    producer.send(record, callback);
  }

  /**
   * From the producer's own metadata. Like {@link #send}, it times out at once if there is none.
   */
  List<PartitionInfo> partitionsOf(String topic) {
    return producer.partitionsFor(topic);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task settles its own failures.
  void soon(Runnable task) {
    retries.schedule(task, RETRY_MILLIS, MILLISECONDS);
  }

  /** What is still in flight ends as unknown. */
  @Override
  public void close() {
    retries.shutdownNow();
    producer.close(Duration.ZERO);
  }
}
