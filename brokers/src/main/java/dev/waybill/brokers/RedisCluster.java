package dev.waybill.brokers;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;

/** Redis Cluster primaries that share the slots evenly, with no replicas. */
public final class RedisCluster extends Topology {
  private static final int SLOTS = 16_384;

  private final List<RedisBroker> nodes;

  /**
   * Joins running, empty servers in cluster mode, and waits until each serves its slots and knows
   * the others'.
   */
  public RedisCluster(List<RedisBroker> nodes) {
    this.nodes = List.copyOf(nodes);
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).command("CLUSTER", "SET-CONFIG-EPOCH", Integer.toString(i + 1));
      nodes
          .get(i)
          .command(
              "CLUSTER",
              "ADDSLOTSRANGE",
              Integer.toString(firstSlot(i)),
              Integer.toString(firstSlot(i + 1) - 1));
      for (RedisBroker earlier : nodes.subList(0, i)) {
        nodes
            .get(i)
            .command(
                "CLUSTER",
                "MEET",
                earlier.address().host(),
                Integer.toString(earlier.address().port()),
                requireNonNull(earlier.config().get("cluster-port")));
      }
    }
    for (RedisBroker node : nodes) {
      expect(
          "the cluster to form",
          node,
          () ->
              "ok".equals(node.fields("CLUSTER", "INFO").get("cluster_state"))
                  && node.list("CLUSTER", "SLOTS").size() == nodes.size());
    }
  }

  @Override
  public List<RedisBroker> brokers() {
    return nodes;
  }

  /** A node from which a client learns of the others. */
  public Address address() {
    return nodes.get(0).address();
  }

  /** The node that serves a key or a sharded channel. */
  public RedisBroker ownerOf(String key) {
    long slot = nodes.get(0).number("CLUSTER", "KEYSLOT", key);
    return nodes.get(
        (int) IntStream.range(1, nodes.size()).filter(node -> firstSlot(node) <= slot).count());
  }

  private int firstSlot(int node) {
    return SLOTS * node / nodes.size();
  }
}
