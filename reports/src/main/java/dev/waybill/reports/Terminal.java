package dev.waybill.reports;

import java.util.Map;

/**
 * What standard output can show.
 *
 * @param width in characters
 */
public record Terminal(int width, boolean colour) {
  /** A pipe or a file. */
  public static final Terminal NONE = new Terminal(200, false);

  private static final int USUAL_WIDTH = 80;

  /** Looks at this process's console and environment. The launcher puts the width in COLUMNS. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is newer than Java 17.
  public static Terminal detect() {
    return of(System.getenv(), System.console() != null);
  }

  static Terminal of(Map<String, String> environment, boolean console) {
    boolean colour =
        console
            && environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(environment.get("TERM"));
    String columns = environment.getOrDefault("COLUMNS", "");
    if (columns.matches("[1-9]\\d{0,3}")) {
      return new Terminal(Integer.parseInt(columns), colour);
    }
    return console ? new Terminal(USUAL_WIDTH, colour) : NONE;
  }
}
