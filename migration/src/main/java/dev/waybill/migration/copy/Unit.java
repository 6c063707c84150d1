package dev.waybill.migration.copy;

import java.util.Locale;

/** What a migration counts in its sentences. */
public enum Unit {
  ENTRY("entry", "entries"),
  ELEMENT("element", "elements"),
  RECORD("record", "records"),
  HANDLED_MESSAGE("handled message", "handled messages"),
  PARTITION("partition", "partitions"),
  GAP("gap", "gaps");

  private final String one;
  private final String several;

  Unit(String one, String several) {
    this.one = one;
    this.several = several;
  }

  /** Such as {@code 1 entry} or {@code 3,400 entries}. */
  public String count(long number) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : several);
  }
}
