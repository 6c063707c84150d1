package dev.waybill.kafka;

import dev.waybill.transport.spi.Durations;
import java.time.Duration;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Tells brokers that are gone from a topic that is idle. To {@code poll}, the two look the same.
 */
final class Silence {
  private final Consumer<?, ?> consumer;
  private final Duration limit;
  private Object responses = "";
  private Deadline nextLook;

  Silence(Consumer<?, ?> consumer, Duration limit) {
    this.consumer = consumer;
    this.limit = limit;
    nextLook = Deadline.after(Duration.ZERO);
  }

  /**
   * Throws if the consumer has partitions to fetch and no broker has answered since the last look.
   */
  void check() {
    if (!nextLook.passed()) {
      return;
    }
    nextLook = Deadline.after(limit);
    Object before = responses;
    responses =
        consumer.metrics().values().stream()
            .filter(
                metric ->
                    metric.metricName().group().equals("consumer-metrics")
                        && metric.metricName().name().equals("response-total"))
            .map(Metric::metricValue)
            .findFirst()
            .orElseGet(Object::new);
    if (consumer.assignment().isEmpty()) {
      excuse();
    } else if (responses.equals(before)) {
      throw new TimeoutException("No broker has answered for " + Durations.format(limit) + ".");
    }
  }

  /** The consumer is asking for nothing, so silence until the next look means nothing. */
  void excuse() {
    responses = "";
  }
}
