package dev.waybill.redis.common.connection;

import dev.waybill.transport.TransportException;
import java.util.ArrayList;
import java.util.List;

/**
 * Remembers which primary owns each slot, and asks again after any failure.
 *
 * <p>Lettuce's cluster client is not used, since it follows a redirection by resending one command,
 * which can overtake or fall behind its neighbours in a pipeline.
 */
final class ClusterTopology implements Topology {
  private record Range(long first, long last, Node primary) {}

  private final Dialer dialer;
  private final Login login;
  private final List<Node> known;
  private volatile List<Range> ranges = List.of();

  ClusterTopology(Dialer dialer, List<Node> seeds, Login login) {
    this.dialer = dialer;
    this.known = new ArrayList<>(seeds);
    this.login = login;
  }

  @Override
  public synchronized Node locate(int slot) {
    List<Range> current = ranges;
    if (current.isEmpty()) {
      current = Topology.askAny(known, this::rangesAccordingTo);
      ranges = current;
    }
    for (Range range : current) {
      if (range.first() <= slot && slot <= range.last()) {
        return range.primary();
      }
    }
    doubt();
    throw new TransportException(
        "No node of the Redis Cluster serves slot " + slot + ". See CLUSTER INFO.");
  }

  @Override
  public void doubt() {
    ranges = List.of();
  }

  private List<Range> rangesAccordingTo(Node asked) {
    try (Link link = dialer.dial(asked, login)) {
      Replies replies = link.send(Request.of("CLUSTER", "SLOTS")).join();
      if (replies.refused(0, "ERR")) {
        throw new TransportException(
            "Redis at " + asked + " is not part of a cluster. Leave out cluster=true.");
      }
      List<Range> found = new ArrayList<>();
      for (Reply range : replies.last().elements()) {
        found.add(new Range(range.at(0).number(), range.at(1).number(), node(range.at(2), asked)));
        for (int i = 2; i < range.size(); i++) {
          Node node = node(range.at(i), asked);
          if (!known.contains(node)) {
            known.add(node);
          }
        }
      }
      return found;
    }
  }

  /** A node that does not know its own address is on the host that was asked. */
  private static Node node(Reply address, Node asked) {
    boolean unnamed = address.at(0).isNull() || address.at(0).text().isEmpty();
    return new Node(unnamed ? asked.host() : address.at(0).text(), (int) address.at(1).number());
  }
}
