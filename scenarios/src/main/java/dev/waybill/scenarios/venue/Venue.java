package dev.waybill.scenarios.venue;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.Broker;
import dev.waybill.brokers.FaultProxy;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.KafkaCluster;
import dev.waybill.brokers.RedisAccess;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.RedisCluster;
import dev.waybill.brokers.RedisSentinel;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.model.Parameters;
import dev.waybill.scenarios.model.Secrets;
import dev.waybill.scenarios.model.Urls;
import dev.waybill.scenarios.model.Values;
import dev.waybill.transport.spi.CommonSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The servers of one cell, and the ways to them. */
public final class Venue implements AutoCloseable {
  /** Who connects. Publishers and consumers each have a proxy where the cell has network faults. */
  public enum Link {
    DIRECT,
    PUBLISHERS,
    CONSUMERS
  }

  // A scenario's short timeout is for the clients on trial.
  private static final Map<String, String> PATIENT = Map.of(CommonSettings.TIMEOUT.name(), "30s");

  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(30);

  private final CellPlan plan;
  private final List<? extends Broker> brokers;
  private final @Nullable AutoCloseable group;
  private final boolean external;
  private final Runnable release;
  private final Map<Link, FaultProxy> proxies = new EnumMap<>(Link.class);
  private final StallWatch stalls = new StallWatch();
  private @Nullable KafkaBroker addedKafka;
  private volatile Optional<String> hang = Optional.empty();

  /**
   * Takes running servers.
   *
   * @param brokers the first is where clients start
   * @param group the topology that they form, if there are several
   * @param release gives them back
   */
  Venue(
      CellPlan plan,
      List<? extends Broker> brokers,
      @Nullable AutoCloseable group,
      boolean external,
      Runnable release) {
    this.plan = plan;
    this.brokers = brokers;
    this.group = group;
    this.external = external;
    this.release = release;
  }

  void addKafka(KafkaBroker kafka) {
    addedKafka = kafka;
  }

  void openProxies() {
    proxies.put(Link.PUBLISHERS, brokers.get(0).openProxy());
    proxies.put(Link.CONSUMERS, brokers.get(0).openProxy());
  }

  /** The transport's URL, with the cell's settings. It may hold a password. */
  public String url(Link link) {
    return url(link, Map.of());
  }

  /** The same with some settings of one client's own. */
  public String url(Link link, Map<String, String> own) {
    Map<String, String> chosen = Values.layered(List.of(plan.settings(), own));
    if (brokers.isEmpty()) {
      return Urls.with(plan.profile().url(), chosen);
    }
    Broker entrance =
        group instanceof RedisSentinel sentinel ? sentinel.sentinel() : brokers.get(0);
    FaultProxy proxy = proxies.get(link);
    Address address = proxy == null ? entrance.address() : proxy.address();
    Map<String, String> settings = new LinkedHashMap<>();
    String server = address.toString();
    if (entrance instanceof KafkaBroker kafka) {
      settings.putAll(kafka.clientProperties());
      settings.remove("bootstrap.servers");
    } else if (entrance instanceof RedisBroker redis) {
      server = redisServer(redis.access(), address, settings);
    }
    settings.putAll(chosen);
    return Urls.with(plan.profile().url() + server, settings);
  }

  private String redisServer(RedisAccess access, Address address, Map<String, String> settings) {
    if (group instanceof RedisSentinel) {
      settings.put("sentinel", RedisSentinel.MASTER_NAME);
    } else if (group instanceof RedisCluster) {
      settings.put("cluster", "true");
    }
    if (access.tls()) {
      settings.put("tls", "true");
    }
    if (access.ca() != null) {
      settings.put("ca", access.ca().toString());
    }
    String login =
        access.password() == null
            ? ""
            : Urls.escaped(Objects.toString(access.user(), ""))
                + ":"
                + Urls.escaped(access.password())
                + "@";
    return login + address + (access.database() == 0 ? "" : "/" + access.database());
  }

  public List<? extends Broker> brokers() {
    return brokers;
  }

  /** The cell's own servers, and the Kafka that it migrates to. */
  public List<Broker> allBrokers() {
    return Stream.<Broker>concat(brokers.stream(), Stream.ofNullable(addedKafka)).toList();
  }

  /** The text without any password of these servers, which code under test may have printed. */
  public String redact(String text) {
    List<String> secrets = new ArrayList<>();
    for (Broker broker : brokers) {
      if (broker instanceof RedisBroker redis && redis.access().password() != null) {
        secrets.add(redis.access().password());
      } else if (broker instanceof KafkaBroker kafka) {
        kafka
            .clientProperties()
            .forEach((name, value) -> secrets.addAll(Secrets.within(name, value)));
      }
    }
    return Secrets.without(secrets, text);
  }

  public boolean isExternal() {
    return external;
  }

  /** The server that holds the topic, and that a broker fault strikes. */
  public Broker victim(String topic) {
    if (group instanceof KafkaCluster cluster) {
      return cluster.victim();
    }
    if (brokers.isEmpty()) {
      throw new UnavailableException("The harness has no server of this transport to harm.");
    }
    return group instanceof RedisCluster cluster ? cluster.ownerOf(topic) : brokers.get(0);
  }

  public RedisBroker redis(String topic) {
    return as(RedisBroker.class, victim(topic), "Redis");
  }

  /** A Kafka broker that answers for the cluster. */
  public KafkaBroker kafka() {
    if (addedKafka != null) {
      return addedKafka;
    }
    return as(KafkaBroker.class, brokers.isEmpty() ? null : brokers.get(0), "Kafka");
  }

  /** The direct URL of that broker, for the harness's own use. It may hold a password. */
  public String kafkaUrl() {
    Map<String, String> access = new LinkedHashMap<>(kafka().clientProperties());
    String server = access.remove("bootstrap.servers");
    access.putAll(PATIENT);
    return Urls.with("kafka://" + server, access);
  }

  /** The transport's direct URL, for the harness's own questions. It may hold a password. */
  public String probeUrl() {
    return url(Link.DIRECT, PATIENT);
  }

  /** The servers as a topology of this kind, if that is what they are. */
  public <T> Optional<T> topology(Class<T> kind) {
    return Optional.ofNullable(group).filter(kind::isInstance).map(kind::cast);
  }

  public FaultProxy proxy(Link link) {
    return requireNonNull(proxies.get(link), "The step does not declare that it needs a proxy.");
  }

  public Collection<FaultProxy> proxies() {
    return Collections.unmodifiableCollection(proxies.values());
  }

  /** A sentence with the log's path, if a server has ended without being told to. */
  public Optional<String> death() {
    return allBrokers().stream().flatMap(broker -> broker.diedByItself().stream()).findFirst();
  }

  /**
   * The same, if a server has died or stays silent for {@code drain-timeout}. One slow answer on a
   * busy machine is no trouble.
   */
  public Optional<String> trouble() {
    if (hang.isEmpty() && death().isEmpty()) {
      Duration patience =
          Collections.min(
              List.of(plan.parameters().get(Parameters.DRAIN_TIMEOUT), LONGEST_SILENCE));
      hang = allBrokers().stream().flatMap(broker -> broker.hungFor(patience).stream()).findFirst();
    }
    return death().or(() -> hang);
  }

  /** Asks the servers whether a silence is theirs. It may take some seconds. */
  public void lookForStall() {
    stalls.look(allBrokers());
  }

  /** A sentence with the log's path, if {@link #lookForStall} ever found one. */
  public Optional<String> stall() {
    return stalls.stall();
  }

  private static <T> T as(Class<T> type, @Nullable Broker broker, String product) {
    if (!type.isInstance(broker)) {
      throw new UnavailableException(
          "A step of this scenario works on "
              + product
              + " only. Give the scenario 'needs: ["
              + product.toLowerCase(Locale.ROOT)
              + "]'.");
    }
    return type.cast(requireNonNull(broker));
  }

  @Override
  public void close() {
    try {
      proxies.values().forEach(FaultProxy::close);
    } finally {
      release.run();
    }
  }
}
