package dev.waybill.kafka;

import dev.waybill.transport.Message;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.Sender;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Hands messages to the producer in call order.
 *
 * <p>While the producer lacks the topic's metadata or buffer space they wait here, for up to {@code
 * timeout}, where its own {@code send} would block the caller.
 */
final class KafkaSender implements Sender {
  private record Waiting(PendingPublish publish, Deadline deadline) {}

  private final SharedProducer producer;
  private final KafkaConnection kafka;
  private final String topic;
  private final KafkaSettings.Keyless keyless;
  private final @Nullable PartitionRotation rotation;
  private final Duration timeout;
  private final Queue<Waiting> waiting = new ArrayDeque<>();
  private boolean closed;

  KafkaSender(
      SharedProducer producer,
      KafkaConnection kafka,
      String topic,
      KafkaSettings.Keyless keyless,
      Duration timeout) {
    this.producer = producer;
    this.kafka = kafka;
    this.topic = topic;
    this.keyless = keyless;
    this.rotation =
        kafka.properties().keysKeepTheirPartition()
            ? new PartitionRotation(() -> producer.partitionsOf(topic))
            : null;
    this.timeout = timeout;
  }

  @Override
  public void send(PendingPublish publish) {
    Exception refusal;
    synchronized (this) {
      refusal = waiting.isEmpty() ? offer(publish) : null;
      if (!waiting.isEmpty() || refusal instanceof TimeoutException) {
        if (waiting.isEmpty()) {
          producer.soon(this::retry);
        }
        waiting.add(new Waiting(publish, Deadline.after(timeout)));
        return;
      }
    }
    if (refusal != null) {
      reject(publish, refusal);
    }
  }

  /** Those that the producer has get their outcome from it, at the latest when it closes. */
  @Override
  public void close() {
    List<PendingPublish> unsent;
    synchronized (this) {
      closed = true;
      unsent = waiting.stream().map(Waiting::publish).toList();
      waiting.clear();
    }
    PendingPublish.rejectAll(
        unsent, "The publisher to '" + topic + "' closed before the message was sent.", null);
  }

  private void retry() {
    // Futures complete outside the lock, since they run the application's code.
    Map<PendingPublish, Exception> refused = new LinkedHashMap<>();
    synchronized (this) {
      for (Waiting next = waiting.peek(); next != null; next = waiting.peek()) {
        Exception refusal = offer(next.publish());
        if (refusal instanceof TimeoutException && !next.deadline().passed()) {
          producer.soon(this::retry);
          break;
        }
        waiting.remove();
        if (refusal != null) {
          refused.put(next.publish(), refusal);
        }
      }
    }
    refused.forEach(this::reject);
  }

  /** Returns why the producer did not take the message, or null if it did. */
  private @Nullable Exception offer(PendingPublish publish) {
    if (closed) {
      return new IllegalStateException("The publisher is closed.");
    }
    Message message = publish.message();
    Attempt attempt = new Attempt(publish);
    try {
      producer.send(Records.toRecord(topic, partitionOf(message), message), attempt);
      return attempt.refusal;
    } catch (RuntimeException e) {
      return e;
    } finally {
      attempt.offeringThread = null;
    }
  }

  /** Null leaves the choice to the producer, or to the user's own partitioner. */
  private @Nullable Integer partitionOf(Message message) {
    if (message.key() != null) {
      return null;
    }
    if (keyless == KafkaSettings.Keyless.ORDERED) {
      return 0;
    }
    return rotation == null ? null : rotation.partitionFor(message.size());
  }

  private void reject(PendingPublish publish, Exception cause) {
    publish.reject(describe(cause), cause);
  }

  private String describe(Exception cause) {
    return String.valueOf(kafka.failure("publish to '" + topic + "'", cause).getMessage());
  }

  /**
   * Whether every attempt must have failed in the same way. Any other error may follow a first
   * attempt that was stored and not answered.
   */
  private static boolean isAboutContent(Exception error) {
    return error instanceof RecordTooLargeException
        || error instanceof RecordBatchTooLargeException
        || error instanceof InvalidRecordException
        || error instanceof InvalidTopicException;
  }

  /** One offer to the producer, and then its receipt. */
  private final class Attempt implements Callback, Receipt {
    private final PendingPublish publish;
    // The producer calls back on the offering thread, inside send, only when it did not take the
    // record.
    private @Nullable Thread offeringThread = Thread.currentThread();
    private @Nullable Exception refusal;
    private int partition;
    private long offset;

    Attempt(PendingPublish publish) {
      this.publish = publish;
    }

    @Override
    public void onCompletion(RecordMetadata stored, @Nullable Exception error) {
      if (error == null) {
        partition = stored.partition();
        offset = stored.offset();
        publish.confirm(this);
      } else if (Thread.currentThread().equals(offeringThread)) {
        refusal = error;
      } else if (isAboutContent(error)) {
        reject(publish, error);
      } else {
        publish.unknown(describe(error), error);
      }
    }

    @Override
    public Optional<String> position() {
      return offset < 0 ? Optional.empty() : Optional.of(Positions.format(partition, offset));
    }
  }
}
