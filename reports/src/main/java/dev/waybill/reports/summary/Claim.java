package dev.waybill.reports.summary;

import java.util.List;
import java.util.Locale;

/** Whether a profile gives a {@link Guarantee}, and the observations that say so. */
public record Claim(Answer answer, List<Observation> evidence) {
  /** What the results allow us to say. */
  public enum Answer {
    YES,
    NO,
    /** It held this time, but the profile was allowed to break it. */
    NOT_PROMISED,
    /** The profile lacks the feature. */
    NOT_OFFERED,
    INCONCLUSIVE,
    NOT_TESTED;

    public String text() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Whether a user who needs the guarantee has to look elsewhere. */
    boolean rulesOut() {
      return this == NO || this == NOT_PROMISED || this == NOT_OFFERED;
    }
  }
}
