package dev.waybill.migration.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry's fields in order, with any repeats.
 *
 * <p>A name that is not UTF-8, or that could be mistaken for such a one, is written {@code
 * base64:...}.
 */
public record Fields(List<Header> all) {
  static final String KEY = "key";
  static final String VALUE = "value";
  private static final String BINARY_NAME = "base64:";

  /** From names and values that alternate. */
  public static Fields of(List<byte[]> alternating) {
    List<Header> fields = new ArrayList<>(alternating.size() / 2);
    for (int i = 0; i < alternating.size(); i += 2) {
      fields.add(new Header(name(alternating.get(i)), alternating.get(i + 1)));
    }
    return new Fields(fields);
  }

  /** As XADD takes them. */
  public List<byte[]> alternating() {
    return all.stream().flatMap(field -> Stream.of(bytes(field.name()), field.value())).toList();
  }

  /** The first field of that name. */
  @Nullable Header get(String name) {
    for (Header field : all) {
      if (field.name().equals(name)) {
        return field;
      }
    }
    return null;
  }

  Fields and(List<Header> more) {
    return new Fields(Stream.concat(all.stream(), more.stream()).toList());
  }

  List<String> names() {
    return all.stream().map(Header::name).limit(20).toList();
  }

  static boolean isUtf8(byte[] bytes) {
    for (byte each : bytes) {
      if (each < 0) {
        return Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
      }
    }
    return true;
  }

  private static String name(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return isUtf8(bytes) && !text.startsWith(BINARY_NAME)
        ? text
        : BINARY_NAME + Base64.getEncoder().encodeToString(bytes);
  }

  private static byte[] bytes(String name) {
    try {
      return name.startsWith(BINARY_NAME)
          ? Base64.getDecoder().decode(name.substring(BINARY_NAME.length()))
          : name.getBytes(UTF_8);
    } catch (IllegalArgumentException notOurs) {
      return name.getBytes(UTF_8);
    }
  }
}
