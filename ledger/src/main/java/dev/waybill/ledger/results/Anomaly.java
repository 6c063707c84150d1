package dev.waybill.ledger.results;

import com.fasterxml.jackson.annotation.JsonValue;

/** The five things that the checker counts. */
public enum Anomaly {
  LOST("lost"),
  DUPLICATES("duplicates"),
  REORDERED("reordered"),
  UNEXPECTED("unexpected"),
  DEAD_LETTERED("deadLettered");

  private final String label;

  Anomaly(String label) {
    this.label = label;
  }

  /** The count's name in JSON. */
  @JsonValue
  public String label() {
    return label;
  }
}
