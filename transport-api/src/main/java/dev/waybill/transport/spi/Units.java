package dev.waybill.transport.spi;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes a number followed by a unit. */
final class Units {
  private static final Pattern QUANTITY =
      Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?) ?([A-Za-z]*)");

  record Unit(String symbol, long factor) {}

  private final String expected;
  private final List<Unit> ascending;

  Units(String expected, Unit... ascending) {
    this.expected = expected;
    this.ascending = List.of(ascending);
  }

  long parse(String text) {
    Matcher quantity = QUANTITY.matcher(text.strip());
    if (quantity.matches()) {
      BigDecimal number = new BigDecimal(quantity.group(1));
      for (Unit unit : ascending) {
        if (unit.symbol().equalsIgnoreCase(quantity.group(2))
            || (number.signum() == 0 && quantity.group(2).isEmpty())) {
          try {
            return number.multiply(BigDecimal.valueOf(unit.factor())).longValueExact();
          } catch (ArithmeticException e) {
            throw new IllegalArgumentException(
                "'" + text + "' is too large or too fine for " + expected + ".", e);
          }
        }
      }
    }
    throw new IllegalArgumentException("'" + text + "' is not " + expected + ".");
  }

  /** Uses the largest unit that leaves a whole number. */
  String format(long amount) {
    Unit best = ascending.get(0);
    for (Unit unit : ascending) {
      if (unit.factor() > best.factor() && amount != 0 && amount % unit.factor() == 0) {
        best = unit;
      }
    }
    return amount / best.factor() + best.symbol();
  }
}
