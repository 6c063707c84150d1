package dev.waybill.brokers;

import dev.waybill.brokers.process.Patience;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Several servers that work together, and end together. */
public abstract sealed class Topology implements AutoCloseable
    permits RedisSentinel, RedisCluster, KafkaCluster {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  Topology() {}

  public abstract List<? extends Broker> brokers();

  /**
   * If one of its servers has died without being told to, a sentence that says so and names the
   * log.
   */
  public final Optional<String> diedByItself() {
    return brokers().stream().flatMap(broker -> broker.diedByItself().stream()).findFirst();
  }

  @Override
  public void close() {
    brokers().forEach(Broker::close);
  }

  /** Waits for a condition. If it does not come, the error points to the log of the witness. */
  final void expect(String event, Broker witness, BooleanSupplier condition) {
    if (!Patience.within(TIMEOUT, condition)) {
      throw new BrokerException(
          diedByItself()
              .orElse(
                  "Waited %s s in vain for %s.%s"
                      .formatted(TIMEOUT.toSeconds(), event, witness.whereItsLogIs())));
    }
  }
}
