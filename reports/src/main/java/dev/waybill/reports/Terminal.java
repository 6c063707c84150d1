package dev.waybill.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What standard output can show.
 *
 * @param width in characters
 */
public record Terminal(int width, boolean colour) {
  /** A pipe or a file. */
  public static final Terminal NONE = new Terminal(200, false);

  private static final int USUAL_WIDTH = 80;

  /** Looks at this process's standard output and environment. */
  public static Terminal detect() {
    return of(System.getenv(), askWidth());
  }

  /** The terminal of this environment, given the width that it reports if there is one. */
  static Terminal of(Map<String, String> environment, @Nullable Integer reportedWidth) {
    boolean colour =
        reportedWidth != null
            && environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(environment.get("TERM"));
    String columns = environment.getOrDefault("COLUMNS", "");
    if (columns.matches("[1-9]\\d{0,3}")) {
      return new Terminal(Integer.parseInt(columns), colour);
    }
    if (reportedWidth == null) {
      return NONE;
    }
    return new Terminal(reportedWidth > 0 ? reportedWidth : USUAL_WIDTH, colour);
  }

  /** Java knows no width, and its console also depends on standard input, so a child looks. */
  private static @Nullable Integer askWidth() {
    ProcessBuilder stty =
        new ProcessBuilder("sh", "-c", "test -t 1 && stty size <&1 >&2")
            .redirectOutput(ProcessBuilder.Redirect.INHERIT);
    try (InputStream answer = stty.start().getErrorStream()) {
      String size = new String(answer.readAllBytes(), UTF_8).strip();
      return size.matches("\\d+ \\d{1,5}")
          ? Integer.valueOf(size.substring(size.indexOf(' ') + 1))
          : null;
    } catch (IOException noShell) {
      return null;
    }
  }
}
