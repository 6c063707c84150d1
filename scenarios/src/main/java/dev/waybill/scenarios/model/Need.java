package dev.waybill.scenarios.model;

/** What a step asks of the environment. A cell is skipped where it cannot be had. */
public enum Need {
  /** A server that may be filled, or whose log tells what happened. */
  STRAIN,
  /** A server that may be killed, frozen or reconfigured, and so is the cell's alone. */
  CONTROL,
  PROXY,
  REPLICAS,
  /** A Kafka broker beside the cell's Redis, to migrate to. */
  MIGRATION,
  /** A disk whose unsynced writes can be discarded. */
  POWER,
  /** A consumer in a process of its own, because the step signals it. */
  PROCESS
}
