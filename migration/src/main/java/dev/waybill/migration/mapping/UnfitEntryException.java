package dev.waybill.migration.mapping;

/** One entry cannot be copied as things are. Whoever knows its id makes the full message. */
public final class UnfitEntryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String remedy;

  /** {@code problem} follows "The entry", and {@code remedy} is a sentence with no full stop. */
  public UnfitEntryException(String problem, String remedy) {
    super(problem);
    this.remedy = remedy;
  }

  /** "Entry 17-0 of ... has no key." */
  public String about(Entry entry) {
    return "Entry " + entry.id() + " of " + entry.source() + " " + getMessage() + ".";
  }

  public String remedy() {
    return remedy;
  }
}
