package dev.waybill.brokers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Collects a Kafka node's listeners, and writes the settings that describe them. */
public final class KafkaListeners {
  /**
   * How many proxies can stand before a one-node Kafka at once. Each needs a listener from the
   * start.
   */
  public static final int PROXIES = 6;

  private final List<String> bound = new ArrayList<>();
  private final List<String> advertised = new ArrayList<>();
  private final List<String> protocols = new ArrayList<>(List.of("CONTROLLER:PLAINTEXT"));
  private final Address controller;

  /** The controller is node 1. */
  public KafkaListeners(Address controller) {
    this.controller = controller;
  }

  /** Clients go where a listener is advertised, whichever address they first used. */
  public void add(String name, String protocol, Address boundAt, Address advertisedAt) {
    bound.add(name + "://" + boundAt);
    advertised.add(name + "://" + advertisedAt);
    protocols.add(name + ":" + protocol);
  }

  /** Adds the listener that brokers use among themselves. */
  public void addReplication(Address boundAt, Address advertisedAt) {
    add("REPLICATION", "PLAINTEXT", boundAt, advertisedAt);
  }

  public Map<String, String> config(int nodeId) {
    boolean controls = nodeId == 1;
    return Map.of(
        "node.id",
        Integer.toString(nodeId),
        "process.roles",
        controls ? "broker,controller" : "broker",
        "controller.quorum.voters",
        "1@" + controller,
        "controller.listener.names",
        "CONTROLLER",
        "inter.broker.listener.name",
        "REPLICATION",
        "listeners",
        String.join(",", bound) + (controls ? ",CONTROLLER://" + controller : ""),
        "advertised.listeners",
        String.join(",", advertised),
        "listener.security.protocol.map",
        String.join(",", protocols));
  }
}
