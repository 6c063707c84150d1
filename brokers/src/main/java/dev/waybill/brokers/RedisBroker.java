package dev.waybill.brokers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Redis or Valkey server. Each question uses a connection of its own, so none is left open and
 * none can be cut.
 */
public final class RedisBroker extends Broker {
  private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(20);
  private static final Duration PING_TIMEOUT = Duration.ofSeconds(3);
  private static final Pattern SECRET = Pattern.compile("requirepass|.*auth|.*-pass");

  private static final Pattern SERVER_WIDE =
      Pattern.compile(
          "(?is)(CONFIG (?!GET)|CLIENT (KILL|PAUSE)|ACL|FLUSH|SCRIPT FLUSH|SWAPDB|DEBUG|SHUTDOWN|SAVE|BG|REPLICAOF|SLAVEOF|FAILOVER).*");

  private final RedisAccess access;

  public RedisBroker(Address address, RedisAccess access, Server server) {
    super("Redis", address, server);
    this.access = access;
  }

  public RedisAccess access() {
    return access;
  }

  /**
   * Runs a command, such as {@code command("CONFIG", "SET", "maxmemory", "1")}.
   *
   * @return a String, a Long, a List of these, or null
   * @throws BrokerException on an error reply, or no reply
   */
  public @Nullable Object command(String... words) {
    if (!throwaway() && SERVER_WIDE.matcher(String.join(" ", words)).matches()) {
      throw new UnavailableException(
          "It needs %s, which Waybill never sends to a server of yours.".formatted(words[0]));
    }
    try (RedisSession session = new RedisSession(address(), access, COMMAND_TIMEOUT)) {
      return session.call(List.of(words));
    } catch (IOException e) {
      throw new BrokerException(
          "%s failed on %s: %s.%s".formatted(words[0], this, e.getMessage(), whereItsLogIs()), e);
    }
  }

  /** Runs a command whose reply is an integer. */
  public long number(String... words) {
    return (Long) requireNonNull(command(words));
  }

  /** Runs a command whose reply is an array. A null reply counts as empty. */
  public List<?> list(String... words) {
    return command(words) instanceof List<?> reply ? reply : List.of();
  }

  /** Runs a command whose reply is {@code name:value} lines, such as CLUSTER INFO. */
  public Map<String, String> fields(String... words) {
    Map<String, String> fields = new LinkedHashMap<>();
    String.valueOf(command(words))
        .lines()
        .map(line -> line.split(":", 2))
        .filter(field -> field.length == 2)
        .forEach(field -> fields.put(field[0], field[1]));
    return fields;
  }

  /** Every field of INFO. */
  public Map<String, String> info() {
    return fields("INFO", "everything");
  }

  @Override
  String askVersion() {
    Map<String, String> server = fields("INFO", "server");
    // Valkey gives a fixed redis_version, for old clients.
    return server.containsKey("valkey_version")
        ? "Valkey " + server.get("valkey_version")
        : server.getOrDefault("redis_version", "unknown");
  }

  @Override
  public Map<String, String> config() {
    List<?> pairs = list("CONFIG", "GET", "*");
    Map<String, String> config = new TreeMap<>();
    for (int i = 0; i < pairs.size(); i += 2) {
      config.put(String.valueOf(pairs.get(i)), Objects.toString(pairs.get(i + 1), ""));
    }
    config.keySet().removeIf(SECRET.asMatchPredicate());
    return config;
  }

  @Override
  FaultProxy newProxy() {
    if (!throwaway() && access.tls()) {
      throw new UnavailableException(
          "It needs a proxy, whose address the certificate of " + this + " does not name.");
    }
    return FaultProxy.to(address());
  }

  @Override
  void ping() {
    try (RedisSession session = new RedisSession(address(), access, PING_TIMEOUT)) {
      session.call(List.of("PING"));
    } catch (IOException e) {
      throw unreachable(e);
    }
  }
}
