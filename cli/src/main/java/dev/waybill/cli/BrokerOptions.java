package dev.waybill.cli;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.BrokerSource;
import dev.waybill.brokers.docker.DockerBrokers;
import dev.waybill.brokers.external.AlikeBrokers;
import dev.waybill.brokers.external.ExternalBrokers;
import dev.waybill.brokers.external.LiveSettings;
import dev.waybill.transport.spi.TransportProvider.Server;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options that say where brokers come from. Bad ones throw {@link IllegalArgumentException},
 * and a {@code --like} server that cannot be read throws {@link BrokerException}.
 */
final class BrokerOptions {
  @Option(
      names = "--brokers",
      paramLabel = "local|docker",
      description = "Start brokers as child processes (the default) or in containers.")
  private String kind = "local";

  @Mixin private LocalBrokerOptions local;

  @Option(
      names = "--redis-image",
      paramLabel = "IMAGE",
      description = "With --brokers docker. Default: " + DockerBrokers.REDIS_IMAGE + ".")
  private @Nullable String redisImage;

  @Option(
      names = "--kafka-image",
      paramLabel = "IMAGE",
      description = "With --brokers docker. Default: " + DockerBrokers.KAFKA_IMAGE + ".")
  private @Nullable String kafkaImage;

  @Option(
      names = "--redis",
      paramLabel = "URL",
      description = "Use your own Redis. Cells that would harm it are skipped.")
  private @Nullable String redis;

  @Option(
      names = "--kafka",
      paramLabel = "HOST:PORT",
      description =
          "Use your own Kafka, with ?properties=FILE for credentials. Cells that would harm it are skipped.")
  private @Nullable String kafka;

  @Option(
      names = "--like",
      paramLabel = "URL",
      description =
          "Give the throwaway brokers the settings of this redis:// or kafka:// server, which is only read.")
  private List<String> like = new ArrayList<>();

  private @Nullable Map<Server, LiveSettings> live;

  /** Starts nothing and writes nothing until a broker is asked for. */
  BrokerSource source(Path logs) {
    BrokerSource chosen =
        new ExternalBrokers(
            throwaway(logs),
            own(Server.REDIS).map(ServerUrl::redis).orElse(null),
            own(Server.KAFKA).map(ServerUrl::kafka).orElse(null));
    return new AlikeBrokers(
        chosen,
        live().getOrDefault(Server.REDIS, LiveSettings.NONE),
        live().getOrDefault(Server.KAFKA, LiveSettings.NONE));
  }

  /** What {@code --like} found that applies to any broker. */
  Map<Server, Map<String, String>> like() {
    return live().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().single()));
  }

  /**
   * For a server of the user's own, what follows the scheme in a transport's URL. It may hold a
   * password.
   */
  Optional<String> url(Server server) {
    return own(server).map(ServerUrl::rest);
  }

  private BrokerSource throwaway(Path logs) {
    if (kind.equals("docker")) {
      refuseIf(
          local.given(), "--redis-server is for local brokers. With Docker, use --redis-image.");
      return new DockerBrokers(
          logs,
          Objects.requireNonNullElse(redisImage, DockerBrokers.REDIS_IMAGE),
          Objects.requireNonNullElse(kafkaImage, DockerBrokers.KAFKA_IMAGE));
    }
    refuseIf(!kind.equals("local"), "Unknown --brokers '" + kind + "'. Write local or docker.");
    refuseIf(
        redisImage != null || kafkaImage != null,
        "An image is of use only in Docker. Add --brokers docker.");
    return local.loggingTo(logs);
  }

  private Optional<ServerUrl> own(Server server) {
    String text =
        switch (server) {
          case REDIS -> redis;
          case KAFKA -> kafka;
          case OTHER -> null;
        };
    Optional<ServerUrl> url =
        Optional.ofNullable(text).map(given -> ServerUrl.parse(given, server));
    refuseIf(
        url.isPresent() && url.get().server() != server,
        "--redis takes a Redis and --kafka a Kafka. One of them was given the other's URL.");
    return url;
  }

  private Map<Server, LiveSettings> live() {
    if (live == null) {
      Map<Server, LiveSettings> found = new EnumMap<>(Server.class);
      for (String text : like) {
        refuseIf(
            !text.contains("://"),
            "--like needs a scheme. Write redis://HOST:PORT or kafka://HOST:PORT.");
        ServerUrl url = ServerUrl.parse(text, Server.OTHER);
        refuseIf(found.containsKey(url.server()), "--like takes one Redis and one Kafka at most.");
        refuseIf(
            own(url.server()).isPresent(),
            "--like configures a throwaway broker, and --redis or --kafka replaces it. Keep one.");
        try (Broker broker = url.connect()) {
          found.put(url.server(), LiveSettings.of(broker));
        }
      }
      live = found;
    }
    return live;
  }

  private static void refuseIf(boolean wrong, String message) {
    if (wrong) {
      throw new IllegalArgumentException(message);
    }
  }
}
