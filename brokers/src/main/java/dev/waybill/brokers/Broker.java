package dev.waybill.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.brokers.process.Patience;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * One real server. Any thread may ask about it; one at a time may control it.
 *
 * <p>On a server that Waybill did not start, the controls throw {@link UnavailableException}.
 */
public abstract sealed class Broker implements AutoCloseable permits RedisBroker, KafkaBroker {
  private static final Duration START_TIMEOUT = Duration.ofSeconds(90);

  private final String product;
  private final Address address;
  private final Server server;
  private final List<FaultProxy> proxies = new CopyOnWriteArrayList<>();
  private volatile boolean killed;
  private volatile boolean underFault;
  private final AtomicInteger restarts = new AtomicInteger();

  Broker(String product, Address address, Server server) {
    this.product = product;
    this.address = address;
    this.server = server;
  }

  /** The direct address, with no proxy on the way. */
  public final Address address() {
    return address;
  }

  /** What the server says it is, such as "7.0.15" or "Valkey 9.1.0", or else "unknown". */
  public final String version() {
    try {
      return askVersion();
    } catch (BrokerException e) {
      // An application's login often lacks INFO or DescribeConfigs, and no cell needs them.
      return "unknown";
    }
  }

  /** The settings in effect, read from the server, without its secrets. */
  public abstract Map<String, String> config();

  /** Whether it answers a request now, within a few seconds. */
  public final boolean responding() {
    try {
      ping();
      return true;
    } catch (BrokerException e) {
      return false;
    }
  }

  /**
   * Starts a proxy in front of it. Clients that are given the proxy's address send everything
   * through it, and no other client does. It is closed with the broker, if not before.
   */
  public final FaultProxy openProxy() {
    FaultProxy proxy = newProxy();
    proxies.add(proxy);
    return proxy;
  }

  /** False for a server of the user's own, which must never be reconfigured, filled or harmed. */
  public final boolean throwaway() {
    return server.throwaway();
  }

  /** Whether its process exists. A frozen broker is alive. */
  public final boolean alive() {
    return server.ending().isEmpty();
  }

  /** Whether it was killed or frozen on purpose, and is not yet back. */
  public final boolean underFault() {
    return underFault;
  }

  /** If it has died without being told to, a sentence that says so and names the log. */
  public final Optional<String> diedByItself() {
    // Another thread may restart it between these reads, and the ending is then that of the kill.
    int restartsBefore = restarts.get();
    return server
        .ending()
        .filter(unused -> !killed && restarts.get() == restartsBefore)
        .map(ending -> this + " died by itself (" + ending + ")." + whereItsLogIs());
  }

  /** The server's own log, which outlives it. Empty for a server that Waybill did not start. */
  public final Optional<Path> log() {
    return server.log();
  }

  /** All that it has logged so far, over all restarts. */
  public final String logText() {
    try {
      return log().isEmpty() ? "" : new String(Files.readAllBytes(log().get()), UTF_8);
    } catch (IOException e) {
      throw new BrokerException("Could not read the log of " + this + ": " + e.getMessage(), e);
    }
  }

  /**
   * If it is alive and gives no answer for that long, a sentence that says so and names the log.
   */
  public final Optional<String> hungFor(Duration patience) {
    return Patience.within(patience, () -> !alive() || responding())
        ? Optional.empty()
        : Optional.of(this + " has stopped answering." + whereItsLogIs());
  }

  /** Sends SIGKILL, waits for the end and returns the evidence. */
  public final String kill() {
    return end(server::kill);
  }

  /** Kills it, discards what it had not synced to disk and returns the evidence. */
  public final String cutPower() {
    return end(server::cutPower);
  }

  /**
   * Starts it again on the same port and data, after killing it if it runs, and waits until it
   * answers.
   */
  public final void restart() {
    if (alive()) {
      kill();
    }
    server.start();
    restarts.incrementAndGet();
    killed = false;
    awaitResponding();
    underFault = false;
  }

  /** Stops it from running while its sockets stay open, and returns the evidence. */
  public final String freeze() {
    underFault = true;
    return server.freeze();
  }

  public final void thaw() {
    server.thaw();
    underFault = false;
  }

  /** Waits for a server that is starting. If it fails, it is closed. */
  public final void awaitStarted() {
    try {
      awaitResponding();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Ends it and removes its data. */
  @Override
  public void close() {
    killed = true;
    proxies.forEach(FaultProxy::close);
    server.close();
  }

  @Override
  public final String toString() {
    return product + " on " + address;
  }

  abstract String askVersion();

  abstract FaultProxy newProxy();

  /** Throws a {@link BrokerException} with the cause unless it answers. */
  abstract void ping();

  final BrokerException unreachable(Exception failure) {
    String cause = BrokerException.rootMessage(failure);
    return new BrokerException(
        "Could not reach %s (%s). Check the address and the credentials.".formatted(this, cause),
        failure);
  }

  /** A sentence to append to another, or nothing if there is no log. */
  public final String whereItsLogIs() {
    return log().map(file -> " Its log is " + file + ".").orElse("");
  }

  private String end(Supplier<String> fault) {
    // Otherwise a broker's own crash would pass for the fault.
    Optional<String> death = diedByItself();
    if (death.isPresent()) {
      throw new BrokerException(death.get());
    }
    killed = true;
    underFault = true;
    return fault.get();
  }

  private void awaitResponding() {
    if (!throwaway()) {
      // It has no start to wait for, and the cause of a refusal is worth more than a timeout.
      ping();
      return;
    }
    if (!Patience.within(START_TIMEOUT, () -> !alive() || responding())) {
      throw new BrokerException(
          "%s did not answer within %s s.%s"
              .formatted(this, START_TIMEOUT.toSeconds(), whereItsLogIs()));
    }
    Optional<String> ending = server.ending();
    if (ending.isPresent()) {
      throw new BrokerException(
          "%s ended as it started (%s).%s".formatted(this, ending.get(), whereItsLogIs()));
    }
  }
}
