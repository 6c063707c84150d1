package dev.waybill.brokers;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.process.Patience;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.jspecify.annotations.Nullable;

/** A Kafka broker. */
public final class KafkaBroker extends Broker {
  private static final int PING_TIMEOUT_MILLIS = 3_000;
  private static final int REMOTE_PING_TIMEOUT_MILLIS = 10_000;
  private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(30);

  private final Map<String, String> clientProperties;
  private final Queue<Route> freeRoutes;
  private @Nullable Admin admin;

  /**
   * Wraps a server that a source has started or found.
   *
   * @param security the client properties that it takes to get in
   * @param routes the listeners that are advertised at a proxy's address
   */
  public KafkaBroker(
      Address address, Map<String, String> security, List<Route> routes, Server server) {
    super("Kafka", address, server);
    Map<String, String> properties = new HashMap<>(Map.of("bootstrap.servers", address.toString()));
    properties.putAll(security);
    this.clientProperties = Map.copyOf(properties);
    this.freeRoutes = new ConcurrentLinkedQueue<>(routes);
  }

  /** The bootstrap address and credentials, for any Kafka client. */
  public Map<String, String> clientProperties() {
    return clientProperties;
  }

  /** A shared client on the direct listener. It is closed with the broker, not by the caller. */
  public synchronized Admin admin() {
    if (admin == null) {
      Map<String, Object> properties = new HashMap<>(clientProperties);
      properties.putAll(
          Map.of(
              "client.id",
              "waybill-harness",
              "reconnect.backoff.max.ms",
              "200",
              "retry.backoff.ms",
              "25",
              "retry.backoff.max.ms",
              "200",
              "enable.metrics.push",
              "false"));
      admin = Admin.create(properties);
    }
    return admin;
  }

  /**
   * Waits for the result of an {@link #admin} call, and turns its failure into a {@link
   * BrokerException}.
   */
  public <T> T answer(Future<T> request) {
    try {
      return request.get(REQUEST_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new BrokerException(
          "A request to %s failed: %s%s".formatted(this, e.getMessage(), whereItsLogIs()),
          e.getCause());
    } catch (TimeoutException e) {
      throw new BrokerException(
          "%s did not answer within %s s.%s"
              .formatted(this, REQUEST_TIMEOUT.toSeconds(), whereItsLogIs()),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while waiting for " + this + ".");
    }
  }

  /**
   * Creates a topic with the broker's default replication, and waits until each partition's leader
   * serves it.
   */
  public void createTopic(String name, int partitions, Map<String, String> config) {
    createTopic(new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(config));
  }

  /** Creates a topic that states its partitions, and waits until each one's leader serves it. */
  void createTopic(NewTopic topic) {
    answer(admin().createTopics(List.of(topic)).all());
    // The reply has the count too, but only for a login that may describe the topic's settings.
    int partitions =
        topic.replicasAssignments() == null
            ? topic.numPartitions()
            : topic.replicasAssignments().size();
    Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
    IntStream.range(0, partitions)
        .forEach(
            partition ->
                ends.put(new TopicPartition(topic.name(), partition), OffsetSpec.latest()));
    if (!Patience.within(REQUEST_TIMEOUT, () -> succeeds(admin().listOffsets(ends).all()))) {
      throw new BrokerException(
          "%s created topic %s but does not serve it.%s"
              .formatted(this, topic.name(), whereItsLogIs()));
    }
  }

  @Override
  String askVersion() {
    Matcher line = Pattern.compile("Kafka version: (\\S+)").matcher(logText());
    return line.find() ? line.group(1) : inferredVersion();
  }

  @Override
  public Map<String, String> config() {
    Collection<Node> nodes = answer(admin().describeCluster().nodes());
    Node node =
        nodes.stream()
            .filter(each -> each.port() == address().port())
            .findFirst()
            .orElse(nodes.iterator().next());
    ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, node.idString());
    Map<String, String> config = new TreeMap<>();
    // Kafka gives secrets as null.
    answer(requireNonNull(admin().describeConfigs(List.of(resource)).values().get(resource)))
        .entries()
        .stream()
        .filter(entry -> entry.value() != null)
        .forEach(entry -> config.put(entry.name(), entry.value()));
    return config;
  }

  @Override
  void ping() {
    try (Socket socket = new Socket()) {
      // Asked of a closed port, the admin client would only time out. A user's cluster may have
      // other brokers.
      if (throwaway()) {
        socket.connect(address().toSocketAddress(), PING_TIMEOUT_MILLIS);
      }
      int timeoutMillis = throwaway() ? PING_TIMEOUT_MILLIS : REMOTE_PING_TIMEOUT_MILLIS;
      if (answer(
              admin()
                  .describeCluster(new DescribeClusterOptions().timeoutMs(timeoutMillis))
                  .nodes())
          .isEmpty()) {
        throw new IOException("it lists no broker");
      }
    } catch (IOException | KafkaException | BrokerException e) {
      throw unreachable(e);
    }
  }

  @Override
  public synchronized void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
    super.close();
  }

  @Override
  FaultProxy newProxy() {
    Route route = freeRoutes.poll();
    if (route == null) {
      throw new UnavailableException(
          this
              + " has no free listener that is advertised at a proxy, so its clients would bypass one.");
    }
    return new FaultProxy(route, () -> freeRoutes.add(route));
  }

  /** Kafka's protocol does not tell the release. Up to 3.9 a setting's default does. */
  private String inferredVersion() {
    String protocol = config().get("inter.broker.protocol.version");
    return protocol == null ? "4.0 or newer" : protocol.replaceFirst("-IV\\d+$", "");
  }

  private boolean succeeds(Future<?> request) {
    try {
      answer(request);
      return true;
    } catch (BrokerException e) {
      return false;
    }
  }
}
