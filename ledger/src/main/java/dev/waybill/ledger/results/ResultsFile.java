package dev.waybill.ledger.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes {@code report.json}. */
public final class ResultsFile {
  public static final String NAME = "report.json";

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .changeDefaultPropertyInclusion(
              all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
          .enable(SerializationFeature.INDENT_OUTPUT)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectNameValueSpacing(Separators.Spacing.AFTER))
                  .withObjectIndenter(new DefaultIndenter("  ", "\n")))
          .build();

  private ResultsFile() {}

  /** The text of {@code report.json}. */
  public static String toJson(Results results) {
    return JSON.writeValueAsString(results) + "\n";
  }

  /**
   * Reads the results in a report's folder.
   *
   * @throws IllegalArgumentException if there are none, or they are not Waybill's
   */
  public static Results read(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    try (InputStream in = Files.newInputStream(file)) {
      JsonNode tree = JSON.readTree(in);
      return JSON.treeToValue(tree, Results.class);
    } catch (JacksonException e) {
      throw new IllegalArgumentException(file + " is not a Waybill report.", e);
    }
  }
}
