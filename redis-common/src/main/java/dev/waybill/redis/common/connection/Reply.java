package dev.waybill.redis.common.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.TransportException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One answer from Redis: nothing, a number, bytes or a list of answers. A map is a list in which
 * names and values alternate, so that order and repeats survive.
 */
public final class Reply {
  private final @Nullable Object value;

  Reply(@Nullable Object value) {
    this.value = value;
  }

  /** Whether Redis answered with nothing, as for a missing key or a wait that ran out. */
  public boolean isNull() {
    return value == null;
  }

  /** A number, whether Redis sent it as one or as text. */
  public long number() {
    return value instanceof Long number ? number : Long.parseLong(text());
  }

  /** The bytes of a string, not copied. */
  public byte[] bytes() {
    if (value instanceof byte[] bytes) {
      return bytes;
    }
    throw unexpected("a string");
  }

  /** A string read as UTF-8, or the digits of a number. */
  public String text() {
    return value instanceof Number number ? number.toString() : new String(bytes(), UTF_8);
  }

  /** The length of a list; 0 for nothing. */
  public int size() {
    return value == null ? 0 : array().length;
  }

  /** One element of a list. */
  public Reply at(int index) {
    return new Reply(array()[index]);
  }

  /** The elements of a list; none for nothing. */
  public List<Reply> elements() {
    List<Reply> elements = new ArrayList<>(size());
    for (int i = 0; i < size(); i++) {
      elements.add(at(i));
    }
    return elements;
  }

  /** The value under a name in a map, which {@link #isNull is null} if there is no such name. */
  public Reply field(String name) {
    for (int i = 0; i < size(); i += 2) {
      if (at(i).text().equals(name)) {
        return at(i + 1);
      }
    }
    return new Reply(null);
  }

  private @Nullable Object[] array() {
    if (value instanceof Object[] array) {
      return array;
    }
    throw unexpected("a list");
  }

  private TransportException unexpected(String expected) {
    String found = value == null ? "nothing" : value.getClass().getSimpleName();
    return new TransportException(
        "Redis answered with " + found + " in place of " + expected + ".");
  }
}
