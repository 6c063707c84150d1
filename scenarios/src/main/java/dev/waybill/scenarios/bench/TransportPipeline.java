package dev.waybill.scenarios.bench;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Listener;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A pipeline through the public SPI, with whatever settings its URL has. */
public final class TransportPipeline implements Pipeline {
  /** How the consumers take their messages. */
  public enum Style {
    HANDLER,
    FETCH
  }

  private final String topic = "waybill-bench-" + UUID.randomUUID();
  private final Transport transport;
  private final Publisher publisher;
  private final List<Runnable> stops = new ArrayList<>();
  private volatile boolean closed;

  /** One publish in flight, as a sample: a failure should end the run soon, not at the flush. */
  private CompletableFuture<Receipt> watched = CompletableFuture.completedFuture(Receipt.PLAIN);

  private TransportPipeline(Transport transport) {
    this.transport = transport;
    this.publisher = transport.publisher(topic);
  }

  public static Pipeline open(String url, int consumers, Style style, Sink sink) {
    requireUsable(url, consumers);
    Transport transport = Transports.open(url);
    try {
      TransportPipeline pipeline = new TransportPipeline(transport);
      for (int i = 0; i < consumers; i++) {
        pipeline.stops.add(
            style == Style.HANDLER ? pipeline.startHandler(sink) : pipeline.startFetcher(sink));
      }
      return pipeline;
    } catch (RuntimeException e) {
      transport.close();
      throw e;
    }
  }

  /** Refuses, without connecting, a URL that is wrong or cannot have that many consumers. */
  static void requireUsable(String url, int consumers) {
    if (!Transports.guarantees(url).has(Guarantee.SHARED) && consumers > 1) {
      throw new IllegalArgumentException(
          TransportUrl.schemeOf(url)
              + ":// cannot share messages among "
              + consumers
              + " consumers. Measure it with one.");
    }
  }

  @Override
  public void publish(Message message) {
    CompletableFuture<Receipt> outcome = publisher.publish(message);
    if (watched.isDone()) {
      if (watched.isCompletedExceptionally()) {
        flush();
      }
      watched = outcome;
    }
  }

  @Override
  public void flush() {
    publisher.flush();
  }

  @Override
  public boolean accumulates() {
    return transport.guarantees().has(Guarantee.REPLAY)
        && transport.guarantees().has(Guarantee.NO_CAP);
  }

  @Override
  public void close() {
    closed = true;
    boolean interrupted = Thread.interrupted();
    try (transport) {
      try (publisher) {
        stops.forEach(Runnable::run);
      } finally {
        deleteTopic();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void deleteTopic() {
    try {
      if (transport.guarantees().has(Guarantee.KEPT_WHILE_AWAY)) {
        transport.delete(topic);
      }
    } catch (IllegalArgumentException | TransportException e) {
      // The figures still stand, so this must not throw them away.
      System.getLogger(getClass().getName())
          .log(
              System.Logger.Level.WARNING,
              "The topic '" + topic + "' was left behind. " + e.getMessage());
    }
  }

  private Subscription subscription() {
    return transport.guarantees().has(Guarantee.SHARED)
        ? Subscription.shared(topic, topic)
        : Subscription.broadcast(topic);
  }

  private Runnable startHandler(Sink sink) {
    Listener listener =
        new Listener() {
          @Override
          public void acknowledged(List<Delivery> deliveries) {
            sink.acknowledged(deliveries.size());
          }

          @Override
          public void error(Throwable cause) {
            sink.failed(cause);
          }
        };
    return transport.subscribe(
            subscription(), delivery -> sink.handled(delivery.message().value()), listener)
        ::close;
  }

  private Runnable startFetcher(Sink sink) {
    Receiver receiver = transport.receiver(subscription());
    CompletableFuture<?> ended =
        CompletableFuture.runAsync(
            () -> {
              try (receiver) {
                while (!closed) {
                  List<Delivery> deliveries = receiver.fetch(Duration.ofSeconds(1)).deliveries();
                  deliveries.forEach(delivery -> sink.handled(delivery.message().value()));
                  receiver.acknowledge(deliveries);
                  sink.acknowledged(deliveries.size());
                }
              } catch (RuntimeException e) {
                sink.failed(e);
              }
            },
            work -> new Thread(work, "waybill-bench-fetch").start());
    return () -> {
      receiver.wakeup();
      ended.join();
    };
  }
}
