package dev.waybill.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is published: an optional key, a value, and ordered headers whose names may repeat.
 *
 * <p>Arrays are not copied, in or out, so do not change them. Messages are equal by content.
 */
public final class Message {
  private final byte @Nullable [] key;
  private final byte[] value;
  private final List<Header> headers;

  private Message(byte @Nullable [] key, byte[] value, List<Header> headers) {
    this.key = key;
    this.value = requireNonNull(value, "A message needs a value, which may be empty.");
    this.headers = headers;
  }

  public static Message of(byte[] value) {
    return new Message(null, value, List.of());
  }

  public static Message of(@Nullable String key, byte[] value) {
    return new Message(key == null ? null : key.getBytes(UTF_8), value, List.of());
  }

  public static Message of(@Nullable String key, String text) {
    return of(key, text.getBytes(UTF_8));
  }

  public static Message of(byte @Nullable [] key, byte[] value, List<Header> headers) {
    return new Message(key, value, headers.isEmpty() ? List.of() : List.copyOf(headers));
  }

  /** The key, or null. An empty key is a key. */
  public byte @Nullable [] key() {
    return key;
  }

  public byte[] value() {
    return value;
  }

  public List<Header> headers() {
    return headers;
  }

  /** The value as UTF-8 text. */
  public String text() {
    return new String(value, UTF_8);
  }

  /** The key as UTF-8 text. */
  public Optional<String> keyText() {
    return key == null ? Optional.empty() : Optional.of(new String(key, UTF_8));
  }

  /** The last header of that name. */
  public Optional<Header> header(String name) {
    return headers.stream()
        .filter(header -> header.name().equals(name))
        .reduce((first, last) -> last);
  }

  /** A copy with one more header at the end. */
  public Message withHeader(String name, byte[] bytes) {
    List<Header> more = new ArrayList<>(headers);
    more.add(new Header(name, bytes));
    return of(key, value, more);
  }

  /** A copy with one more header, of UTF-8 text, at the end. */
  public Message withHeader(String name, String text) {
    return withHeader(name, text.getBytes(UTF_8));
  }

  /** What counts towards limits: the bytes of key, value and header values, plus header names. */
  public long size() {
    long size = (long) value.length + (key == null ? 0 : key.length);
    for (int i = 0; i < headers.size(); i++) {
      Header header = headers.get(i);
      size += (long) header.name().length() + header.value().length;
    }
    return size;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Message that
        && Arrays.equals(key, that.key)
        && Arrays.equals(value, that.value)
        && headers.equals(that.headers);
  }

  @Override
  public int hashCode() {
    return Objects.hash(Arrays.hashCode(key), Arrays.hashCode(value), headers);
  }

  /** Sizes only, since content may be private. */
  @Override
  public String toString() {
    return "Message["
        + (key == null ? "no key" : "key of " + key.length + " bytes")
        + ", "
        + value.length
        + " bytes, headers "
        + headers
        + "]";
  }
}
