package dev.waybill.transport;

import org.jspecify.annotations.Nullable;

/** A publish that was not confirmed. */
public final class PublishException extends TransportException {
  private static final long serialVersionUID = 1L;

  /** What is known about the message. */
  public enum Outcome {
    /** Certainly not stored, so sending it again makes no duplicate. */
    REJECTED,
    /** No answer came. It may have been stored, or may yet be. */
    UNKNOWN
  }

  private final Outcome outcome;

  public PublishException(Outcome outcome, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.outcome = outcome;
  }

  public Outcome outcome() {
    return outcome;
  }
}
