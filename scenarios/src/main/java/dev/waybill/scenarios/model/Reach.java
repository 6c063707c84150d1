package dev.waybill.scenarios.model;

/** The messages that an expected anomaly may touch. On any other, it is a violation. */
public enum Reach {
  ANY,
  /** Sent before a fault healed, and after the last point at which all was known to be done. */
  FAULT,
  /** The last {@code batch} that each consumer had received when a fault began. */
  LAST_BATCH,
  /** Received before a fault began. */
  IN_HAND,
  /** Those that a step singled out: the trimmed ones, or the poison. */
  SINGLED_OUT,
  /**
   * Those of {@link #FAULT}, if a step proved that the consumer is stuck and the broker still has
   * them.
   */
  STALLED,
  /** Followed by at least {@code maxlen} others. */
  OVERTAKEN
}
