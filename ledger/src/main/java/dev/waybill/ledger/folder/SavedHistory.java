package dev.waybill.ledger.folder;

import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.Results;
import dev.waybill.ledger.results.ResultsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds a cell's history in a published report. */
public final class SavedHistory {
  private SavedHistory() {}

  /**
   * Opens the history of one run of a cell.
   *
   * @return empty if the cell did not run, so that nothing happened in it
   * @throws IllegalArgumentException if there is no such cell, or its history is gone
   */
  public static Optional<RecordedHistory> of(
      Path folder, String scenario, String profile, int repeat) throws IOException {
    Results results = ResultsFile.read(folder);
    results.requireScenario(scenario);
    results.requireProfile(profile);
    List<Cell> runs = results.cells(scenario, profile);
    String name = scenario + " on " + profile;
    Cell cell =
        runs.stream()
            .filter(run -> run.repeat() == repeat)
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        runs.isEmpty()
                            ? "%s has no cell %s. Its index.html shows which pairs ran."
                                .formatted(folder, name)
                            : "%s has no run %s. Give --repeat from 1 to %s."
                                .formatted(name, repeat, runs.size())));
    Optional<Path> saved =
        cell.history() == null ? Optional.empty() : ReportFolder.inside(folder, cell.history());
    if (saved.isEmpty() && !cell.counts().equals(Counts.NONE)) {
      throw new IllegalArgumentException(
          "The history of %s is not in %s. Copy the whole folder, or run the cell again."
              .formatted(name, folder));
    }
    return saved.map(RecordedHistory::open);
  }
}
