package dev.waybill.brokers.docker;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaListeners;
import dev.waybill.brokers.LogFolder;
import dev.waybill.brokers.RedisAccess;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.Route;
import dev.waybill.brokers.ServerConfig;
import dev.waybill.brokers.process.Port;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.images.builder.Transferable;

/**
 * Starts single brokers in containers, from images that are laid out like the official redis and
 * apache/kafka.
 */
public final class DockerBrokers implements BrokerSource {
  public static final String REDIS_IMAGE = "redis:8";
  public static final String KAFKA_IMAGE = "apache/kafka:4.4.0";

  private static final String REDIS_CONFIG = "/waybill-redis.conf";
  private static final String EVERY_INTERFACE = "0.0.0.0";
  private static final Set<String> THIS_MACHINE = Set.of("localhost", Port.LOOPBACK);

  private final LogFolder logs;
  private final Image redisImage;
  private final Image kafkaImage;

  /**
   * Throws {@link IllegalArgumentException} for a malformed image name. It does not yet look for an
   * engine.
   */
  public DockerBrokers(Path logs, String redisImage, String kafkaImage) {
    this.logs = new LogFolder(logs);
    this.redisImage = new Image(redisImage);
    this.kafkaImage = new Image(kafkaImage);
  }

  @Override
  public RedisBroker redis(Map<String, String> overrides) {
    ContainerServer server = newServer(redisImage, "redis");
    Address address = server.newPublishedAddress();
    String config =
        ServerConfig.redis(
            List.of(
                Map.of("port", Integer.toString(address.port()), "protected-mode", "no"),
                overrides));
    // Given only a .conf file, the image's entry point runs its own server, be that Redis or
    // Valkey.
    server.launch(
        container ->
            container
                .withCopyToContainer(Transferable.of(config), REDIS_CONFIG)
                .withCommand(REDIS_CONFIG));
    RedisBroker broker = new RedisBroker(address, RedisAccess.OPEN, server);
    broker.awaitStarted();
    return broker;
  }

  @Override
  public KafkaBroker kafka(Map<String, String> overrides) {
    ContainerServer server = newServer(kafkaImage, "kafka");
    KafkaListeners listeners = new KafkaListeners(server.newAddress());
    Address replication = server.newAddress();
    listeners.addReplication(replication, replication);
    Address direct = server.newPublishedAddress();
    listeners.add("DIRECT", "PLAINTEXT", inside(direct), direct);
    List<Route> routes = new ArrayList<>();
    while (routes.size() < KafkaListeners.PROXIES) {
      Route route = new Route(server.newAddress(), server.newPublishedAddress());
      routes.add(route);
      listeners.add("PROXY" + routes.size(), "PLAINTEXT", inside(route.target()), route.entrance());
    }
    Map<String, String> environment =
        new HashMap<>(Map.of("CLUSTER_ID", Uuid.randomUuid().toString()));
    ServerConfig.kafka(List.of(listeners.config(1), overrides))
        .forEach((name, value) -> environment.put(variable(name), value));
    server.launch(container -> container.withEnv(environment));
    KafkaBroker broker = new KafkaBroker(direct, Map.of(), routes, server);
    broker.awaitStarted();
    return broker;
  }

  private ContainerServer newServer(Image image, String product) {
    requireEngine();
    return new ContainerServer(image, logs.newLog(product));
  }

  private static void requireEngine() {
    DockerClientFactory docker = DockerClientFactory.instance();
    boolean available;
    try {
      available = docker.isDockerAvailable();
    } catch (RuntimeException e) {
      // The question also starts Ryuk, and throws what goes wrong with that.
      throw new BrokerException(
          "Testcontainers could not start Ryuk, its clean-up container (%s). Pull or load that image, or set TESTCONTAINERS_RYUK_DISABLED=true."
              .formatted(Image.whyNotPulled(e)),
          e);
    }
    if (!available) {
      throw new BrokerException(
          "Found no Docker engine. Start one, set DOCKER_HOST, or use --brokers local.");
    }
    if (!THIS_MACHINE.contains(docker.dockerHostIpAddress())) {
      throw new BrokerException(
          "Containers are reached at %s, but Waybill opens their ports on loopback only. Run it on the engine's own machine, or use --brokers local."
              .formatted(docker.dockerHostIpAddress()));
    }
  }

  private static Address inside(Address published) {
    return new Address(EVERY_INTERFACE, published.port());
  }

  /** The name under which apache/kafka takes a setting from its environment. */
  private static String variable(String setting) {
    return "KAFKA_"
        + setting.replace("_", "__").replace("-", "___").replace('.', '_').toUpperCase(Locale.ROOT);
  }
}
