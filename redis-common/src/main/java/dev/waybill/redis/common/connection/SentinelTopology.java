package dev.waybill.redis.common.connection;

import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Backoff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Asks the Sentinels for the master before each new connection, and a few times a second. */
final class SentinelTopology implements Topology {
  private static final Duration WATCH_INTERVAL = Duration.ofMillis(200);

  private final Set<Link> toMaster = ConcurrentHashMap.newKeySet();
  private final Dialer dialer;
  private final List<Node> sentinels;
  private final String master;
  private final Login login;
  private @Nullable Link toSentinel;

  SentinelTopology(Dialer dialer, List<Node> sentinels, String master, Login login) {
    this.dialer = dialer;
    this.sentinels = new ArrayList<>(sentinels);
    this.master = master;
    this.login = login;
  }

  @Override
  public synchronized Node locate(int slot) {
    return Topology.askAny(sentinels, this::masterAccordingTo);
  }

  /** A Sentinel's answer can lag behind a failover. */
  @Override
  public void verify(Link link) {
    // HELLO and not ROLE, which an application's ACL user is seldom allowed.
    String role = link.send(Request.of("HELLO")).join().last().field("role").text();
    if (!role.equals("master")) {
      throw new TransportException(
          "Sentinel names " + link.node() + " as '" + master + "', but it is a " + role + " now.");
    }
    toMaster.add(link);
    var unused = link.ended().thenRun(() -> toMaster.remove(link));
  }

  /**
   * After a planned failover, the old master confirms writes for some seconds and then drops them.
   */
  @Override
  public void watch() {
    Backoff pauses = new Backoff(WATCH_INTERVAL, WATCH_INTERVAL.multipliedBy(10));
    try {
      while (true) {
        Thread.sleep(pauses.next().toMillis());
        if (leaveFormerMaster()) {
          pauses.reset();
        }
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Returns whether a Sentinel answered. While none does, the links that exist are the best guess.
   */
  private boolean leaveFormerMaster() {
    List<Link> links = List.copyOf(toMaster);
    try {
      Node current = locate(0);
      links.stream()
          .filter(link -> !link.node().equals(current))
          .forEach(link -> link.abandon("is no longer the master '" + master + "'"));
      return true;
    } catch (TransportException noSentinel) {
      return false;
    }
  }

  private Node masterAccordingTo(Node sentinel) {
    if (toSentinel != null && !toSentinel.node().equals(sentinel)) {
      toSentinel.close();
      toSentinel = null;
    }
    Link link = toSentinel != null && toSentinel.isOpen() ? toSentinel : dial(sentinel);
    toSentinel = link;
    Replies replies = link.send(Request.of("SENTINEL", "GET-MASTER-ADDR-BY-NAME", master)).join();
    if (replies.refused(0, "ERR")) {
      throw new TransportException(
          sentinel
              + " is not a Sentinel. Name the Sentinels, or leave out sentinel="
              + master
              + ".");
    }
    Reply address = replies.last();
    if (address.isNull()) {
      throw new TransportException(
          "The Sentinel at " + sentinel + " knows no master '" + master + "'. Check the name.");
    }
    return new Node(address.at(0).text(), (int) address.at(1).number());
  }

  /** Sentinels often have no password where the master has one, and then refuse its user. */
  private Link dial(Node sentinel) {
    try {
      return dialer.dial(sentinel, Login.ANONYMOUS);
    } catch (TransportException e) {
      if (login.password().isPresent() && DialFailure.refusalIn(e).isPresent()) {
        return dialer.dial(sentinel, login);
      }
      throw e;
    }
  }
}
