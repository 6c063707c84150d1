package dev.waybill.ledger.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a scenario expected of one anomaly on one profile, and why. */
public record Expectation(Anomaly anomaly, Rule rule, String reason) {
  /** Whether the anomaly must not, may or must show. */
  public enum Rule {
    FORBIDDEN,
    ALLOWED,
    REQUIRED;

    /** The rule as users read it. */
    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
