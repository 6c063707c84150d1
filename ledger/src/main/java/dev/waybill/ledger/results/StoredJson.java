package dev.waybill.ledger.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A JSON file of Waybill's own, such as a report or a baseline, with a {@code format} number. */
public final class StoredJson {
  private static final long MAX_BYTES = 256 << 20;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .changeDefaultPropertyInclusion(
              all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                          .withArrayElementSpacing(Separators.Spacing.NONE))
                  .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                  .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance()))
          .build();

  private final Path file;
  private final String what;
  private final JsonNode root;

  private StoredJson(Path file, String what) {
    this.file = file;
    this.what = what;
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw broken("it is larger than 256 MiB");
      }
      root = JSON.readTree(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read the " + what + " " + file + ": " + e, e);
    } catch (JacksonException e) {
      String line = e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
      throw broken(line + e.getOriginalMessage());
    }
  }

  /** A record as the text of a file. */
  public static String text(Record value) {
    return JSON.writeValueAsString(value) + "\n";
  }

  /**
   * Reads a file of this format.
   *
   * @param what the kind of file, for errors
   * @throws IllegalArgumentException if it is unreadable, broken or of another format
   */
  public static StoredJson read(Path file, String what, int format) {
    StoredJson stored = new StoredJson(file, what);
    JsonNode found = stored.root.path("format");
    if (!found.isInt()) {
      throw stored.broken("it has no whole number as 'format'");
    }
    if (found.intValue() != format) {
      throw new IllegalArgumentException(
          "%s has format %s, and this Waybill reads format %s. Use the Waybill that wrote it."
              .formatted(file, found, format));
    }
    return stored;
  }

  /** The content as a record, of which only the {@link Nullable} parts may be missing. */
  public <T extends Record> T as(Class<T> type) {
    refuseGaps(root, type, "");
    try {
      return JSON.treeToValue(root, type);
    } catch (JacksonException e) {
      throw broken(e.getOriginalMessage());
    }
  }

  /** The error for content that makes no sense. */
  public IllegalArgumentException broken(String why) {
    return new IllegalArgumentException(
        "%s is not a valid Waybill %s (%s). Restore it, or name another."
            .formatted(file, what, why));
  }

  static ObjectNode tree(Record value) {
    return JSON.valueToTree(value);
  }

  JsonNode root() {
    return root;
  }

  private void refuseGaps(JsonNode node, Type type, String path) {
    if (node.isMissingNode() || node.isNull()) {
      throw broken(path + " is missing");
    }
    if (type instanceof ParameterizedType listOrMap) {
      Type[] arguments = listOrMap.getActualTypeArguments();
      Type element = arguments[arguments.length - 1];
      node.forEachEntry((name, value) -> refuseGaps(value, element, path + "/" + name));
      for (int index = 0; node.isArray() && index < node.size(); index++) {
        refuseGaps(node.get(index), element, path + "/" + index);
      }
    } else if (type instanceof Class<?> parts && parts.isRecord()) {
      for (RecordComponent part : parts.getRecordComponents()) {
        if (node.hasNonNull(part.getName())
            || !part.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
          refuseGaps(node.path(part.getName()), part.getGenericType(), path + "/" + part.getName());
        }
      }
    }
  }
}
