package dev.waybill.kafka;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** How a receiver comes by its partitions and keeps its place. Only the {@link Poller} calls it. */
interface Membership extends AutoCloseable {
  Consumer<byte[], byte[]> consumer();

  /** Completes once what is published from then on will arrive. */
  CompletableFuture<Void> established();

  /** Does what is due before a poll, and says whether there should be one. */
  boolean prepare();

  /** Whether an assigned partition has its start, and so may be read. */
  boolean isStarted(TopicPartition partition);

  /** Records the acknowledged prefixes. After a failure the next call tries again. */
  void commit();

  /** Whether the consumer is of no more use after this error. */
  boolean isEndedBy(RuntimeException error);

  /** Leaves, and closes the consumer. */
  @Override
  void close();
}
