package dev.waybill.migration.kafka;

import dev.waybill.transport.spi.Durations;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** Starts and commits the transactions of a migration. */
final class Transactions {
  /** How long a killed copy can hold {@code read_committed} consumers back. */
  static final Duration TIMEOUT = Duration.ofSeconds(30);

  private Transactions() {}

  /** The id starts with the topic's name, so that one prefixed ACL covers every role. */
  static Map<String, Object> properties(KafkaTopic topic, String role) {
    Map<String, Object> properties = topic.kafka().properties().producer();
    properties.put(
        ProducerConfig.TRANSACTIONAL_ID_CONFIG, StateTopic.nameFor(topic.name()) + "." + role);
    properties.put(ProducerConfig.ACKS_CONFIG, "all");
    properties.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    properties.putIfAbsent(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, (int) TIMEOUT.toMillis());
    properties.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT.toMillis());
    properties.putIfAbsent(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
    properties.putIfAbsent(ProducerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
    return properties;
  }

  /**
   * A producer that has fenced all earlier ones of its id, and whose last transaction has ended.
   */
  static Producer<byte[], byte[]> fence(KafkaTopic topic, Map<String, Object> properties) {
    Producer<byte[], byte[]> producer = topic.kafka().producer(properties);
    try {
      producer.initTransactions();
      return producer;
    } catch (KafkaException e) {
      producer.close(Duration.ZERO);
      throw topic
          .kafka()
          .failure(
              "start transactions as '"
                  + properties.get(ProducerConfig.TRANSACTIONAL_ID_CONFIG)
                  + "'",
              e);
    }
  }

  /**
   * Commits all that was sent, or none of it.
   *
   * <p>{@code commitTransaction} alone should do that. But the client's network thread looks for
   * unsent records and for a commit in two steps, so when it is held up between them, the commit
   * overtakes the last record, and the rest is committed without it.
   */
  static void commit(Producer<?, ?> producer) {
    flush(producer, TIMEOUT);
    producer.commitTransaction();
  }

  /**
   * The producer's own flush has no time limit, and its records do not expire while it waits for a
   * transaction coordinator that has gone. After a timeout, close the producer.
   */
  static void flush(Producer<?, ?> producer, Duration patience) {
    try {
      CompletableFuture.runAsync(producer::flush, task -> new Thread(task, "waybill-flush").start())
          .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new TimeoutException("No answer within " + Durations.format(patience) + ".", e);
    }
  }
}
