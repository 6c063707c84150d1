package dev.waybill.cli;

import dev.waybill.cli.lines.MessageJson;
import dev.waybill.reports.summary.Words;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/** Pieces of the output that describes brokers' contents to people. */
final class PlainText {
  private PlainText() {}

  /** Adds a titled, indented list, unless it is empty. */
  static <T> void section(
      List<String> lines, String title, List<T> items, Function<T, String> text) {
    if (!items.isEmpty()) {
      lines.add("");
      lines.add(title);
      items.forEach(item -> lines.add("  " + text.apply(item)));
    }
  }

  /** At most that many characters of a text, or the size of other bytes. */
  static String preview(byte[] bytes, int characters) {
    String size = "(" + bytes.length + " bytes)";
    return MessageJson.asText(bytes)
        .map(
            text ->
                text.codePointCount(0, text.length()) <= characters
                    ? text
                    : text.substring(0, text.offsetByCodePoints(0, characters)) + "... " + size)
        .orElse("binary " + size);
  }

  static String number(OptionalLong number) {
    return number.isPresent() ? Words.number(number.getAsLong()) : "unknown";
  }
}
