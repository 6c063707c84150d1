package dev.waybill.cli.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/** Writes a message as JSON from which {@link JsonSource} gets the same bytes back. */
public final class MessageJson {
  private MessageJson() {}

  /** Writes the message's fields into an object that the caller has started. */
  public static void writeFields(JsonGenerator json, Message message) {
    byte[] key = message.key();
    if (key != null) {
      writeBytes(json, "key", key);
    }
    writeBytes(json, "value", message.value());
    if (!message.headers().isEmpty()) {
      json.writeName("headers");
      writeHeaders(json, message.headers());
    }
  }

  /**
   * As a stream entry with no {@code value} field is: showing its value would show nothing of it.
   */
  public static boolean isOnlyHeaders(Message message) {
    return message.value().length == 0 && !message.headers().isEmpty();
  }

  /** The bytes as text, if they are UTF-8. */
  public static Optional<String> asText(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes)
        ? Optional.of(text)
        : Optional.empty();
  }

  /** An object cannot hold a repeated name or raw bytes, so those take the form of a list. */
  private static void writeHeaders(JsonGenerator json, List<Header> headers) {
    Set<String> names = new HashSet<>();
    if (headers.stream()
        .allMatch(header -> names.add(header.name()) && asText(header.value()).isPresent())) {
      json.writeStartObject();
      headers.forEach(header -> json.writeStringProperty(header.name(), header.text()));
      json.writeEndObject();
      return;
    }
    json.writeStartArray();
    for (Header header : headers) {
      json.writeStartObject().writeStringProperty("name", header.name());
      writeBytes(json, "value", header.value());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeBytes(JsonGenerator json, String field, byte[] bytes) {
    asText(bytes)
        .ifPresentOrElse(
            text -> json.writeStringProperty(field, text),
            () -> json.writeBinaryProperty(field + "Base64", bytes));
  }
}
