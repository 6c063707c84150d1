package dev.waybill.ledger.history;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers strings and integers from 0 in order of appearance, so that 7 and "7" are the same. */
final class Identifiers {
  private static final int MAX_LONG_CHARS = 20;

  private final Long2IntOpenHashMap byInteger = new Long2IntOpenHashMap();
  private final Map<String, Integer> byText = new HashMap<>();
  private final LongArrayList integers = new LongArrayList();
  private final List<@Nullable String> texts = new ArrayList<>();

  /** Most programs count their ids up, and for as long as they do, no table is needed. */
  private long firstCounted;

  private int counted;

  Identifiers() {
    byInteger.defaultReturnValue(-1);
  }

  int number(long integer) {
    if (size() == 0) {
      firstCounted = integer;
    }
    long distance = integer - firstCounted;
    if (distance >= 0 && distance < counted) {
      return (int) distance;
    }
    if (distance == counted && texts.isEmpty()) {
      return counted++;
    }
    int known = byInteger.putIfAbsent(integer, size());
    return known >= 0 ? known : add(integer, null);
  }

  int number(String text) {
    Long integer = asInteger(text);
    if (integer != null) {
      return number(integer);
    }
    Integer known = byText.putIfAbsent(text, size());
    return known != null ? known : add(0, text);
  }

  long integer(int number) {
    return number < counted ? firstCounted + number : integers.getLong(number - counted);
  }

  String label(int number) {
    String text = number < counted ? null : texts.get(number - counted);
    return text != null ? text : Long.toString(integer(number));
  }

  /** The integer that prints as exactly this text, so not "007" or "+7". */
  static @Nullable Long asInteger(String text) {
    if (text.isEmpty() || text.length() > MAX_LONG_CHARS) {
      return null;
    }
    boolean negative = text.charAt(0) == '-';
    long value = 0;
    for (int at = negative ? 1 : 0; at < text.length(); at++) {
      int digit = text.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return null;
      }
      value = value * 10 + (negative ? -digit : digit);
    }
    // Printing it again also shows an overflow.
    return Long.toString(value).equals(text) ? value : null;
  }

  private int add(long integer, @Nullable String text) {
    integers.add(integer);
    texts.add(text);
    return size() - 1;
  }

  private int size() {
    return counted + texts.size();
  }
}
