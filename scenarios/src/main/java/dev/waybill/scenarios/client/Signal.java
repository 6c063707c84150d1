package dev.waybill.scenarios.client;

/**
 * What a client tells the runner, which steers by it. Nothing is counted from signals.
 *
 * @param number a message's id, or the size of a gap where that is known
 */
public record Signal(Kind kind, long number, String text) {
  private static final String PREFIX = "waybill-signal";

  /** What happened. */
  public enum Kind {
    READY,
    HANDLED,
    DEAD_LETTERED,
    ACKNOWLEDGED,
    MARKER,
    HELD,
    FAILED,
    GAP,
    /** An event is missing from the history, which can then not be judged. */
    UNRECORDED,
    /** Something for the cell's log. */
    NOTE
  }

  public static Signal of(Kind kind, long number) {
    return new Signal(kind, number, "");
  }

  public static Signal note(String text) {
    return new Signal(Kind.NOTE, 0, text);
  }

  /** Reads a child's line. Whatever else the code under test prints becomes a note. */
  public static Signal parse(String line) {
    int start = line.indexOf(PREFIX);
    if (start < 0) {
      return note(line);
    }
    String[] words = line.substring(start).split(" ", 4);
    return new Signal(Kind.valueOf(words[1]), Long.parseLong(words[2]), words[3]);
  }

  String toLine() {
    return PREFIX + " " + kind + " " + number + " " + text.replace('\n', ' ').replace('\r', ' ');
  }
}
