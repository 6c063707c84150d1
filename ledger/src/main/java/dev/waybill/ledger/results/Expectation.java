package dev.waybill.ledger.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * What a scenario expected of one anomaly on one profile, and why.
 *
 * @param upToSubject whether the user's code, and not chance, decides if an allowed anomaly shows
 */
public record Expectation(Anomaly anomaly, Rule rule, String reason, boolean upToSubject) {
  public Expectation(Anomaly anomaly, Rule rule, String reason) {
    this(anomaly, rule, reason, false);
  }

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
