package dev.waybill.scenarios.plan;

import dev.waybill.scenarios.client.Payloads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the file that says what a program under test expects its messages to look like. */
public final class TemplateFile {
  static final int MOST_BYTES = 32 << 10;

  // Digits, so that the text is JSON whether or not the placeholder stands in quotes.
  private static final String STAND_IN = "731946285019";

  private TemplateFile() {}

  /**
   * The fields of a message.
   *
   * @param hasFields whether a JSON object stands for an entry's fields, as on a stream. Otherwise
   *     the whole text is the value
   */
  public static Map<String, String> read(Path file, boolean hasFields) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new IllegalArgumentException(
            "The template " + file + " is over 32KiB, which is the limit.");
      }
      StringWriter text = new StringWriter();
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return parse(
          "The template " + file, text.toString().replace("\r\n", "\n").strip(), hasFields);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "The template " + file + " cannot be read as text: " + e, e);
    }
  }

  /** The same from text. {@code what} names it in a refusal. */
  public static Map<String, String> parse(String what, String text, boolean hasFields) {
    if (text.matches("(?s)(```|//|/\\*|#).*\n\\s*\\{.*")) {
      throw new IllegalArgumentException(
          what
              + " has a comment or a code fence before its JSON, which would be sent with each message. Remove line 1.");
    }
    Map<String, String> fields =
        hasFields && text.startsWith("{") && !text.startsWith(Payloads.PLACEHOLDER)
            ? fieldsOf(what, text)
            : Map.of(Payloads.VALUE_FIELD, text);
    if (fields.values().stream().noneMatch(value -> value.contains(Payloads.PLACEHOLDER))) {
      throw new IllegalArgumentException(
          what
              + " has no {{id}} in a value, so its messages could not be told apart. Put {{id}} where the program finds the id.");
    }
    return fields;
  }

  private static Map<String, String> fieldsOf(String what, String text) {
    try {
      Map<String, String> fields = new LinkedHashMap<>();
      JsonNode object = JsonMapper.shared().readTree(text.replace(Payloads.PLACEHOLDER, STAND_IN));
      for (Map.Entry<String, JsonNode> field : object.properties()) {
        JsonNode value = field.getValue();
        fields.put(
            field.getKey(),
            (value.isString() ? value.asString() : value.toString())
                .replace(STAND_IN, Payloads.PLACEHOLDER));
      }
      return fields;
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          what
              + " starts like a JSON object of fields, but line "
              + e.getLocation().getLineNr()
              + " is not JSON: "
              + e.getOriginalMessage(),
          e);
    }
  }
}
