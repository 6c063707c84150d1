package dev.waybill.redis.streams;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.time.Instant;

/** A stream entry's id. Both parts are unsigned. */
public record EntryId(long millis, long sequence) implements Comparable<EntryId> {
  /** Before every entry. */
  public static final EntryId ZERO = new EntryId(0, 0);

  /** Reads {@code 1700000000000-0}, or throws {@link IllegalArgumentException}. */
  public static EntryId parse(String text) {
    try {
      int dash = text.indexOf('-');
      return dash < 0
          ? new EntryId(Long.parseUnsignedLong(text), 0)
          : new EntryId(
              Long.parseUnsignedLong(text, 0, dash, 10),
              Long.parseUnsignedLong(text, dash + 1, text.length(), 10));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a position in a stream. Give an id such as 1700000000000-0.", e);
    }
  }

  /** Reads an id as Redis sends it. */
  public static EntryId parse(byte[] text) {
    return parse(new String(text, US_ASCII));
  }

  /** The lowest id that Redis gives at or after a time. */
  static EntryId firstAt(Instant time) {
    Instant latest = Instant.ofEpochMilli(Long.MAX_VALUE);
    return time.isBefore(Instant.EPOCH)
        ? ZERO
        : new EntryId((time.isAfter(latest) ? latest : time).toEpochMilli(), 0);
  }

  /** The id just below this one; {@link #ZERO} has none, and stays. */
  public EntryId previous() {
    if (sequence != 0) {
      return new EntryId(millis, sequence - 1);
    }
    return millis == 0 ? ZERO : new EntryId(millis - 1, -1);
  }

  /** When the entry was added, unless its writer chose the id. */
  public Instant time() {
    return Instant.ofEpochMilli(millis);
  }

  public boolean isBefore(EntryId other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(EntryId other) {
    int byTime = Long.compareUnsigned(millis, other.millis);
    return byTime != 0 ? byTime : Long.compareUnsigned(sequence, other.sequence);
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(millis) + "-" + Long.toUnsignedString(sequence);
  }
}
