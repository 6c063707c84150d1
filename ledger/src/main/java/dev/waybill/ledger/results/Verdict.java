package dev.waybill.ledger.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Whether a profile kept its own declaration. It is not praise: a loss can be as expected. */
public enum Verdict {
  AS_EXPECTED,
  VIOLATED,
  INCONCLUSIVE,
  /** The profile lacks the feature. */
  NOT_APPLICABLE,
  /** The environment prevented the cell. */
  SKIPPED;

  /** The verdict as users read it, such as {@code as-expected}. */
  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
