package dev.waybill.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A named value that travels with a message. The bytes are not copied, so do not change them. */
@SuppressWarnings("ArrayRecordComponent") // Compared by content below; a copy would cost too much.
public record Header(String name, byte[] value) {
  public Header {
    requireNonNull(name, "A header needs a name.");
    requireNonNull(value, "A header needs a value, which may be empty.");
  }

  /** A header whose value is UTF-8 text. */
  public static Header of(String name, String text) {
    return new Header(name, text.getBytes(UTF_8));
  }

  /** The value as UTF-8 text. */
  public String text() {
    return new String(value, UTF_8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Header that
        && name.equals(that.name)
        && Arrays.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + Arrays.hashCode(value);
  }

  @Override
  public String toString() {
    return name + " (" + value.length + " bytes)";
  }
}
