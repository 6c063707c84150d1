package dev.waybill.scenarios.venue;

import dev.waybill.brokers.Broker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Remembers a server that stopped answering with no fault to blame, though it may recover. */
final class StallWatch {
  /** A ping that fails sooner was refused, which some faults intend. */
  private static final Duration UNANSWERED = Duration.ofSeconds(2);

  private volatile Optional<String> stall = Optional.empty();

  void look(List<Broker> brokers) {
    for (Broker broker : brokers) {
      if (stall.isEmpty() && isUnharmed(brokers) && isSilent(broker) && isUnharmed(brokers)) {
        stall =
            Optional.of(broker + " stalled by itself during the cell." + broker.whereItsLogIs());
      }
    }
  }

  /** A sentence with the log's path. */
  Optional<String> stall() {
    return stall;
  }

  private static boolean isUnharmed(List<Broker> brokers) {
    return brokers.stream().noneMatch(Broker::underFault);
  }

  private static boolean isSilent(Broker broker) {
    long start = System.nanoTime();
    return !broker.responding() && System.nanoTime() - start >= UNANSWERED.toNanos();
  }
}
