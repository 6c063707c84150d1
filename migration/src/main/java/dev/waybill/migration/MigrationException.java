package dev.waybill.migration;

/** A step stopped or was refused, because going on would lose, repeat or reorder messages. */
public final class MigrationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MigrationException(String message) {
    super(message);
  }

  /** A later copy has fenced this one. */
  public static MigrationException takenOver() {
    return new MigrationException(
        "Another copy of the same source to the same target has taken over, so this one stopped. Nothing was copied twice.");
  }
}
