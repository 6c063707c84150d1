package dev.waybill.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.TransportProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** What the contract's tests share: a transport to test, a fresh topic, and ways to wait. */
public abstract class ContractFixture {
  static final String GROUP = "billing";
  static final Duration FETCH_WAIT = Duration.ofMillis(100);

  private final List<Transport> opened = new ArrayList<>();

  ContractFixture() {}

  /**
   * The URL under test, with any settings. Transports opened with it must reach the same broker.
   */
  protected abstract String url();

  /** Override this to test a provider that is not registered. */
  protected TransportProvider provider() {
    return Transports.provider(url());
  }

  /** A name that nothing has used. Override this if topics must be created first. */
  protected String newTopic() {
    return "contract-" + UUID.randomUUID();
  }

  /** How long to wait for something that must happen. A passing test never uses it up. */
  protected Duration patience() {
    return Duration.ofSeconds(60);
  }

  @AfterEach
  final void closeTransports() {
    opened.forEach(Transport::close);
  }

  final Transport open(String... settings) {
    String url = url() + (url().contains("?") ? "&" : "?") + String.join("&", settings);
    Transport transport = Transports.open(provider(), url);
    opened.add(transport);
    return transport;
  }

  /** The subscription that one ordinary consumer would use here. */
  static Subscription consumerOf(Transport transport, String topic) {
    return transport.guarantees().has(Guarantee.SHARED)
        ? Subscription.shared(topic, GROUP)
        : Subscription.broadcast(topic);
  }

  /** The texts "from" up to but not including "to". */
  static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  static List<String> texts(List<Delivery> deliveries) {
    return deliveries.stream().map(delivery -> delivery.message().text()).toList();
  }

  /** Publishes these under one key, so that they keep their order where anything does. */
  final void publish(Transport transport, String topic, List<String> texts) {
    publishAll(transport, topic, texts.stream().map(text -> Message.of("key", text)).toList());
  }

  final List<Receipt> publishAll(Transport transport, String topic, List<Message> messages) {
    Publisher publisher = transport.publisher(topic);
    List<CompletableFuture<Receipt>> receipts = messages.stream().map(publisher::publish).toList();
    assertThat(CompletableFuture.allOf(receipts.toArray(CompletableFuture<?>[]::new)))
        .as("confirmations")
        .succeedsWithin(patience());
    return receipts.stream().map(CompletableFuture::join).toList();
  }

  /** Fetches and acknowledges until at least that many have come. */
  final List<Delivery> take(Receiver receiver, int count) {
    return fetch(receiver, count, receiver::acknowledge);
  }

  /** Fetches, acknowledging nothing, until at least that many have come. */
  final List<Delivery> hold(Receiver receiver, int count) {
    return fetch(receiver, count, deliveries -> {});
  }

  final void eventually(String what, Callable<Boolean> condition) {
    await(what)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .atMost(patience())
        .until(condition);
  }

  private List<Delivery> fetch(Receiver receiver, int count, Consumer<List<Delivery>> onFetch) {
    List<Delivery> all = new ArrayList<>();
    long deadline = System.nanoTime() + patience().toNanos();
    while (all.size() < count && System.nanoTime() - deadline < 0) {
      List<Delivery> deliveries = receiver.fetch(FETCH_WAIT).deliveries();
      all.addAll(deliveries);
      onFetch.accept(deliveries);
    }
    assertThat(all.size())
        .as("messages delivered within %s", patience())
        .isGreaterThanOrEqualTo(count);
    return all;
  }
}
