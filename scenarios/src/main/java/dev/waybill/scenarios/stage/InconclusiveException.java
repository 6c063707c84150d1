package dev.waybill.scenarios.stage;

/** A cell cannot go on, through no fault of the profile that we can prove. */
public final class InconclusiveException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InconclusiveException(String reason) {
    super(reason);
  }
}
