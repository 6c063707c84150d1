package dev.waybill.kafka;

import java.util.ArrayDeque;
import java.util.Set;

/** Records that were read and not yet handed out, oldest first. {@link Holdings} guards it. */
final class ReadAhead {
  private static final long MOST_BYTES = 16 << 20;

  private final ArrayDeque<KafkaDelivery> deliveries = new ArrayDeque<>();
  private long bytes;

  int count() {
    return deliveries.size();
  }

  boolean isTooLarge() {
    return bytes > MOST_BYTES;
  }

  void add(KafkaDelivery delivery) {
    deliveries.add(delivery);
    bytes += delivery.message().size();
  }

  KafkaDelivery take() {
    KafkaDelivery delivery = deliveries.removeFirst();
    bytes -= delivery.message().size();
    return delivery;
  }

  void forget(Set<PartitionQueue> queues) {
    deliveries.removeIf(delivery -> queues.contains(delivery.queue));
    bytes = deliveries.stream().mapToLong(delivery -> delivery.message().size()).sum();
  }
}
