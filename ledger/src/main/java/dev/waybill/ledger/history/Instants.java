package dev.waybill.ledger.history;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;

/** Reads ISO-8601 instants. Neighbouring lines mostly share their second, which is parsed once. */
final class Instants {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** Lenient, since loggers write the zone as Z, +01, +0100 or +01:00. */
  private static final DateTimeFormatter FORMAT =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private String lastBeforeFraction = "";
  private String lastAfterFraction = "";
  private long lastSecond;

  /**
   * Nanoseconds since 1970.
   *
   * @throws DateTimeException if the text is no instant
   * @throws ArithmeticException if it is centuries away
   */
  long epochNanos(String text) {
    int point = text.indexOf('.');
    int start = point < 0 ? text.length() : point;
    int end = point < 0 ? start : point + 1;
    long nanos = 0;
    for (long unit = NANOS_PER_SECOND / 10; unit > 0 && isDigit(text, end); unit /= 10) {
      nanos += (text.charAt(end++) - '0') * unit;
    }
    if (start == 0
        || start != lastBeforeFraction.length()
        || text.length() - end != lastAfterFraction.length()
        || !text.startsWith(lastBeforeFraction)
        || !text.endsWith(lastAfterFraction)) {
      lastSecond = FORMAT.parse(text.replace(' ', 'T'), Instant::from).getEpochSecond();
      lastBeforeFraction = text.substring(0, start);
      lastAfterFraction = text.substring(end);
    }
    return Math.addExact(Math.multiplyExact(lastSecond, NANOS_PER_SECOND), nanos);
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }
}
