package dev.waybill.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** The application's end of a subscription. No call but opening and closing waits for a broker. */
final class KafkaReceiver implements Receiver {
  private final Holdings holdings;
  private final Poller poller;
  private final Thread thread;
  private final Duration lease;

  private KafkaReceiver(Holdings holdings, Poller poller, String topic, Duration lease) {
    this.holdings = holdings;
    this.poller = poller;
    this.lease = lease;
    thread = new Thread(poller, "waybill-kafka-poller-" + topic);
    thread.setDaemon(true);
  }

  static KafkaReceiver open(
      KafkaConnection kafka,
      TransportUrl url,
      String topic,
      Membership membership,
      Holdings holdings) {
    Duration timeout = url.get(CommonSettings.TIMEOUT);
    Duration lease = url.get(CommonSettings.LEASE);
    KafkaReceiver receiver =
        new KafkaReceiver(
            holdings, new Poller(kafka, topic, membership, holdings, timeout), topic, lease);
    receiver.thread.start();
    // A new group's first rebalance may have to outwait a dead member.
    Duration patience = lease.plus(timeout.multipliedBy(2));
    try {
      membership.established().get(patience.toMillis(), MILLISECONDS);
      holdings.renew();
      return receiver;
    } catch (ExecutionException e) {
      receiver.stop();
      throw (TransportException) requireNonNull(e.getCause());
    } catch (TimeoutException e) {
      receiver.stop();
      throw new TransportException(
          "The group's coordinator on "
              + url
              + " assigned no partitions of '"
              + topic
              + "' within "
              + Durations.format(patience)
              + ". Check the brokers' logs, and that __consumer_offsets can be created and has a leader.",
          e);
    } catch (InterruptedException e) {
      receiver.stop();
      Thread.currentThread().interrupt();
      throw kafka.failure("subscribe to '" + topic + "'", e);
    }
  }

  @Override
  public Fetched fetch(Duration maxWait) {

    return holdings.fetch(Deadline.after(maxWait));
  }

  @Override
  public void acknowledge(List<? extends Delivery> deliveries) {
    holdings.acknowledge(deliveries);
  }

  @Override
  public void release(List<? extends Delivery> deliveries) {
    holdings.release(deliveries);
  }

  @Override
  public List<Delivery> renew() {
    return holdings.renew();
  }

  @Override
  public Duration renewalInterval() {
    return lease.dividedBy(4);
  }

  @Override
  public void wakeup() {
    holdings.wakeup();
  }

  @Override
  public void close() {
    if (!holdings.isClosed()) {
      stop()
          .ifPresent(
              failure -> {
                throw failure;
              });
    }
  }

  /** Waits even when interrupted, since the acks are at stake. Every step has a timeout. */
  private Optional<TransportException> stop() {
    holdings.close();
    Throwable failure = poller.stopped().handle((nothing, error) -> error).join();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.ofNullable((TransportException) failure);
  }
}
