package dev.waybill.migration.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Header;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.filter.FilteringParserDelegate;
import tools.jackson.core.filter.JsonPointerBasedFilter;
import tools.jackson.core.filter.TokenFilter;
import tools.jackson.core.json.JsonFactory;

/**
 * Fields as a JSON object, and back.
 *
 * <p>A value is a string. One that is not UTF-8 is {@code {"base64": "..."}}, and the values of a
 * repeated name are {@code {"repeated": [...]}}.
 */
final class JsonFields {
  private static final JsonFactory JSON = new JsonFactory();
  private static final Pattern BINARY =
      Pattern.compile("\\{\"base64\":\"([A-Za-z0-9+/]*={0,2})\"}");
  private static final String REPEATED = "{\"repeated\":[";

  private JsonFields() {}

  static byte[] write(Fields fields) {
    Map<String, List<byte[]>> byName = new LinkedHashMap<>();
    int size = 16;
    for (Header field : fields.all()) {
      byName.computeIfAbsent(field.name(), name -> new ArrayList<>(1)).add(field.value());
      size += field.name().length() + field.value().length + 16;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream(size);
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      json.writeStartObject();
      byName.forEach(
          (name, values) -> {
            json.writeName(name);
            if (values.size() == 1) {
              write(json, values.get(0));
            } else {
              json.writeStartObject().writeArrayPropertyStart("repeated");
              values.forEach(value -> write(json, value));
              json.writeEndArray().writeEndObject();
            }
          });
      json.writeEndObject();
    }
    return out.toByteArray();
  }

  /** An object's members, or none if it is no object. What is not a string keeps its JSON text. */
  static Fields read(byte[] text) {
    List<Header> fields = new ArrayList<>();
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), text)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        for (String name = json.nextName(); name != null; name = json.nextName()) {
          json.nextToken();
          read(json, text, name, fields);
        }
      }
      return new Fields(json.nextToken() == null ? fields : List.of());
    } catch (JacksonException | IllegalArgumentException notJson) {
      return new Fields(List.of());
    }
  }

  /** The text of the string, number or boolean at a pointer, if the JSON has one there. */
  static byte @Nullable [] scalarAt(byte[] text, JsonPointer pointer) {
    try (JsonParser json =
        new FilteringParserDelegate(
            JSON.createParser(ObjectReadContext.empty(), text),
            new JsonPointerBasedFilter(pointer),
            TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
            false)) {
      JsonToken found = json.nextToken();
      return found != null && found.isScalarValue() && found != JsonToken.VALUE_NULL
          ? json.getString().getBytes(UTF_8)
          : null;
    } catch (JacksonException notJson) {
      return null;
    }
  }

  private static void write(JsonGenerator json, byte[] value) {
    if (Fields.isUtf8(value)) {
      json.writeUTF8String(value, 0, value.length);
    } else {
      json.writeStartObject().writeBinaryProperty("base64", value).writeEndObject();
    }
  }

  private static void read(JsonParser json, byte[] text, String name, List<Header> fields) {
    if (json.currentToken().isScalarValue()) {
      fields.add(Header.of(name, json.getString()));
      return;
    }
    int start = (int) json.currentTokenLocation().getByteOffset();
    if (new String(text, start, Math.min(REPEATED.length(), text.length - start), UTF_8)
        .equals(REPEATED)) {
      json.nextName();
      json.nextToken();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        read(json, text, name, fields);
      }
      if (json.nextToken() != JsonToken.END_OBJECT) {
        throw new IllegalArgumentException("It only starts like a repeated field.");
      }
      return;
    }
    json.skipChildren();
    byte[] nested = Arrays.copyOfRange(text, start, (int) json.currentLocation().getByteOffset());
    Matcher binary = BINARY.matcher(new String(nested, UTF_8));
    fields.add(
        new Header(name, binary.matches() ? Base64.getDecoder().decode(binary.group(1)) : nested));
  }
}
