package dev.waybill.brokers;

import org.jspecify.annotations.Nullable;

/**
 * A broker did not start, did not answer or refused an order. The message is fit to show to a user.
 */
public final class BrokerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BrokerException(String message) {
    super(message);
  }

  public BrokerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** What the innermost cause says, which the layers above it only repeat or blur. */
  public static String rootMessage(Throwable failure) {
    Throwable cause = failure.getCause();
    return cause == null ? String.valueOf(failure.getMessage()) : rootMessage(cause);
  }
}
