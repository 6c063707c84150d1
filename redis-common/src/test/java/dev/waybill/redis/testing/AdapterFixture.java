package dev.waybill.redis.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/**
 * What the Redis adapters' tests share: one server for the whole run, a fresh topic, ways to wait.
 */
public abstract class AdapterFixture {
  protected static final String GROUP = "billing";

  /** Ends with this process. A test that harms a server starts one of its own. */
  protected static final RedisBroker redis = LocalBrokers.forTests().redis();

  protected final String topic = "orders-" + UUID.randomUUID();
  private final List<AutoCloseable> opened = new ArrayList<>();

  /** The URL under test, for a server with this login and address. */
  protected abstract String url(String authority);

  public static List<String> texts(List<Delivery> deliveries) {
    return deliveries.stream().map(delivery -> delivery.message().text()).toList();
  }

  /** The texts "from" up to but not including "to". */
  protected static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  public static void eventually(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(1))
        .atMost(Duration.ofSeconds(50))
        .until(condition);
  }

  /** How a publish failed. */
  protected static PublishException failureOf(CompletableFuture<Receipt> publish) {
    CompletionException thrown = catchThrowableOfType(CompletionException.class, publish::join);
    assertThat(thrown).as("the publish's failure").isNotNull();
    return (PublishException) thrown.getCause();
  }

  @AfterEach
  final void closeAll() throws Exception {
    Collections.reverse(opened);
    for (AutoCloseable each : opened) {
      try {
        each.close();
      } catch (TransportException expected) {
        // Closing repeats the failures that these tests cause on purpose.
      }
    }
  }

  protected final <T extends AutoCloseable> T closeLater(T resource) {
    opened.add(resource);
    return resource;
  }

  protected final Transport open(String... settings) {
    return openAt(redis.address(), settings);
  }

  protected final Transport openAt(Object authority, String... settings) {
    String url = url(authority.toString());
    return closeLater(
        Transports.open(url + (url.contains("?") ? "&" : "?") + String.join("&", settings)));
  }

  protected final FaultProxy proxy() {
    return closeLater(redis.openProxy());
  }

  protected final RedisBroker ownRedis(Map<String, String> config) {
    return closeLater(LocalBrokers.forTests().redis(config));
  }

  /** Subscribes as one ordinary consumer would. */
  protected final Tap tap(Transport transport) {
    boolean shared = transport.guarantees().has(Guarantee.SHARED);
    return tap(transport, shared ? member() : Subscription.broadcast(topic));
  }

  protected final Tap tap(Transport transport, Subscription subscription) {
    return new Tap(transport.receiver(subscription));
  }

  protected final Subscription member() {
    return Subscription.shared(topic, GROUP);
  }

  protected final CompletableFuture<Receipt> send(Transport transport, String text) {
    return transport.publisher(topic).publish(Message.of(text.getBytes(UTF_8)));
  }

  /** Publishes {@link #numbers} and waits for their confirmation. */
  protected final List<Receipt> publish(Transport transport, int from, int to) {
    List<CompletableFuture<Receipt>> sent =
        numbers(from, to).stream().map(text -> send(transport, text)).toList();
    return sent.stream().map(CompletableFuture::join).toList();
  }

  protected final Inspection.Group group(Transport transport) {
    return transport.inspect(topic).groups().get(0);
  }

  /** Whether Redis says that the group has nothing left to read or to acknowledge. */
  protected final boolean isDrained(Transport transport) {
    Inspection.Group group = group(transport);
    return group.lag().orElseThrow() + group.pending().orElseThrow() == 0;
  }
}
