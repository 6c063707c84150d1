package dev.waybill.ledger.results;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes {@code report.json}. */
public final class ResultsFile {
  public static final String NAME = "report.json";

  private static final List<String> REQUIRED_OF_A_CELL =
      List.of(
          "scenario",
          "profile",
          "verdict",
          "sent",
          "lost",
          "duplicates",
          "reordered",
          "unexpected",
          "deadLettered");

  private ResultsFile() {}

  /** The text of {@code report.json}. */
  public static String toJson(Results results) {
    return StoredJson.text(results);
  }

  /**
   * Reads the results in a report's folder.
   *
   * @throws IllegalArgumentException if there are none, or they are broken or of a newer format
   */
  public static Results read(Path folder) {
    Path file = folder.resolve(NAME);
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException(
          "There is no " + file + ". Name a folder that 'waybill run' wrote.");
    }
    StoredJson stored = StoredJson.read(file, "report", Results.FORMAT);
    ObjectNode run = StoredJson.tree(Results.of("", 0, false, Duration.ZERO, Map.of(), List.of()));
    fillGaps(stored.root(), run.without("cells"));
    ObjectNode cell = StoredJson.tree(Cell.builder("", "").asExpected().build());
    cell.remove(REQUIRED_OF_A_CELL);
    stored.root().path("cells").forEach(each -> fillGaps(each, cell));
    return stored.as(Results.class);
  }

  private static void fillGaps(JsonNode node, ObjectNode defaults) {
    if (node instanceof ObjectNode object) {
      defaults.forEachEntry(object::putIfAbsent);
    }
  }
}
