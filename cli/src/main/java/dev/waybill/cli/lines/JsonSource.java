package dev.waybill.cli.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.Names;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** Reads what {@link MessageJson} writes: objects one a line, or indented, or in an array. */
final class JsonSource implements MessageSource {
  private static final List<String> MESSAGE_FIELDS =
      List.of("key", "keyBase64", "value", "valueBase64", "headers");
  private static final List<String> HEADER_FIELDS = List.of("name", "value", "valueBase64");

  private final JsonParser parser;
  private long line;

  JsonSource(InputStream in, long maxSize) {
    int longestBase64 = (int) (maxSize / 3 * 4 + 4);
    parser =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(longestBase64).build())
            .build()
            .createParser(ObjectReadContext.empty(), in);
  }

  @Override
  public @Nullable Message next() {
    try {
      JsonToken token = parser.nextToken();
      while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        token = parser.nextToken();
      }
      line = parser.currentTokenLocation().getLineNr();
      return token == null ? null : message();
    } catch (StreamConstraintsException e) {
      throw new IllegalArgumentException(
          "Line "
              + parser.currentLocation().getLineNr()
              + " has a field larger than max-message-size allows. Raise that setting in the URL.",
          e);
    } catch (StreamReadException e) {
      throw bad("it cannot be read as JSON (" + e.getOriginalMessage() + ")");
    }
  }

  @Override
  public long line() {
    return line;
  }

  private Message message() {
    requireObject("a message");
    byte[] key = null;
    byte[] value = null;
    List<Header> headers = new ArrayList<>(0);
    for (String field = parser.nextName(); field != null; field = parser.nextName()) {
      parser.nextToken();
      switch (field) {
        case "key", "keyBase64" -> key = bytes(field, key);
        case "value", "valueBase64" -> value = bytes(field, value);
        case "headers" -> readHeaders(headers);
        default -> throw unknown(field, MESSAGE_FIELDS);
      }
    }
    return Message.of(key, present(value, "value"), headers);
  }

  private void readHeaders(List<Header> headers) {
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        headers.add(listedHeader());
      }
    } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
      requireObject("'headers'");
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        parser.nextToken();
        headers.add(new Header(name, present(text(name), name)));
      }
    }
  }

  private Header listedHeader() {
    requireObject("a header in a list");
    byte[] name = null;
    byte[] value = null;
    for (String field = parser.nextName(); field != null; field = parser.nextName()) {
      parser.nextToken();
      switch (field) {
        case "name" -> name = bytes(field, name);
        case "value", "valueBase64" -> value = bytes(field, value);
        default -> throw unknown(field, HEADER_FIELDS);
      }
    }
    return new Header(new String(present(name, "name"), UTF_8), present(value, "value"));
  }

  private byte @Nullable [] bytes(String field, byte @Nullable [] earlier) {
    byte[] text = text(field);
    if (text == null) {
      return earlier;
    }
    if (earlier != null) {
      throw bad("'" + field + "' repeats what an earlier field gave");
    }
    try {
      return field.endsWith("Base64") ? Base64.getDecoder().decode(text) : text;
    } catch (IllegalArgumentException e) {
      throw bad("'" + field + "' is not Base64");
    }
  }

  private byte @Nullable [] text(String field) {
    if (parser.currentToken().isStructStart()) {
      throw bad(
          "'" + field + "' is an object or an array, and must be a string (jq's tojson makes one)");
    }
    return parser.hasToken(JsonToken.VALUE_NULL) ? null : parser.getString().getBytes(UTF_8);
  }

  private byte[] present(byte @Nullable [] bytes, String field) {
    if (bytes == null) {
      throw bad("'" + field + "' is missing or null");
    }
    return bytes;
  }

  private void requireObject(String what) {
    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      throw bad(what + " must be an object");
    }
  }

  private IllegalArgumentException unknown(String field, List<String> known) {
    return bad(
        "it has the unknown field '"
            + field
            + "', nearest to '"
            + Names.nearest(field, known).orElseThrow()
            + "'");
  }

  private IllegalArgumentException bad(String why) {
    return new IllegalArgumentException(
        "Line "
            + parser.currentLocation().getLineNr()
            + " is not a message: "
            + why
            + ". Write {\"key\": \"k\", \"value\": \"text\", \"headers\": {\"h\": \"v\"}}, or leave out --json to send each line as it is.");
  }
}
