package dev.waybill.transport;

import org.jspecify.annotations.Nullable;

/**
 * The server could not be reached, or refused. The message names the cause and holds no secret.
 *
 * <p>A bad URL, setting or subscription is an {@link IllegalArgumentException} instead.
 */
public class TransportException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public TransportException(String message) {
    super(message);
  }

  public TransportException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
