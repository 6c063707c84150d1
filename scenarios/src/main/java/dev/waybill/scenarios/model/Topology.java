package dev.waybill.scenarios.model;

/** The servers that a cell runs on. */
public enum Topology {
  SINGLE,
  /** A Redis primary and replica under Sentinel, or three Kafka brokers. */
  REPLICATED,
  /** A Redis Cluster of three nodes. */
  CLUSTER
}
