package dev.waybill.brokers;

/**
 * This machine or this source of brokers cannot do what was asked. The message is the reason to
 * skip a cell.
 */
public final class UnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnavailableException(String reason) {
    super(reason);
  }
}
