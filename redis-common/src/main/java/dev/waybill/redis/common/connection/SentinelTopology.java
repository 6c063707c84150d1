package dev.waybill.redis.common.connection;

import dev.waybill.transport.TransportException;
import java.util.ArrayList;
import java.util.List;

/** Asks the Sentinels for the master before each new connection. */
final class SentinelTopology implements Topology {
  private final Dialer dialer;
  private final List<Node> sentinels;
  private final String master;
  private final Login login;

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
  }

  private Node masterAccordingTo(Node sentinel) {
    try (Link link = dial(sentinel)) {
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
  }

  /** Sentinels often have no password where the master has one, and then refuse its user. */
  private Link dial(Node sentinel) {
    try {
      return dialer.dial(sentinel, Login.ANONYMOUS);
    } catch (TransportException e) {
      if (login.password().isPresent() && Dialer.refusalIn(e).isPresent()) {
        return dialer.dial(sentinel, login);
      }
      throw e;
    }
  }
}
