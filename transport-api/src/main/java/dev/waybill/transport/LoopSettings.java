package dev.waybill.transport;

import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.spi.Backoff;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.Optional;

/** What the handler loop needs to know of a transport's settings and guarantees. */
record LoopSettings(
    Acknowledgement acknowledgement,
    int batch,
    int concurrency,
    Optional<Integer> maxDeliveries,
    Duration retryBackoff,
    Duration handlerTimeout,
    Duration timeout) {
  private static final int BACKOFF_GROWTH = 100;

  static LoopSettings of(TransportUrl url, Guarantees guarantees) {
    return new LoopSettings(
        guarantees.acknowledgement(),
        url.get(CommonSettings.BATCH),
        url.get(CommonSettings.CONCURRENCY),
        url.find(CommonSettings.MAX_DELIVERIES),
        url.get(CommonSettings.RETRY_BACKOFF),
        url.get(CommonSettings.HANDLER_TIMEOUT),
        url.get(CommonSettings.TIMEOUT));
  }

  /** Whether a message that is fetched and left alone comes round again. */
  boolean brokerKeepsUnacknowledged() {
    return acknowledgement == Acknowledgement.AFTER_HANDLING;
  }

  /** Where nothing is stored, waiting to retry would only lose the messages behind. */
  boolean retries() {
    return acknowledgement != Acknowledgement.NEVER;
  }

  boolean isLastAttempt(int attempt) {
    return maxDeliveries.isPresent() && (attempt >= maxDeliveries.get() || !retries());
  }

  /**
   * Whether a message has used up its deliveries before this one starts. Its first may have been
   * cut short by a stop or by a neighbour's crash, so it is condemned only once it has also been
   * tried alone.
   */
  boolean isExhausted(int deliveryCount) {
    return maxDeliveries.isPresent() && deliveryCount > Math.max(maxDeliveries.get(), 2);
  }

  Backoff newBackoff() {
    return new Backoff(retryBackoff, retryBackoff.multipliedBy(BACKOFF_GROWTH));
  }
}
