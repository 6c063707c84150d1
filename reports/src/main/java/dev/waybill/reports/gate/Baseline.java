package dev.waybill.reports.gate;

import static java.util.Objects.requireNonNullElse;

import dev.waybill.ledger.results.StoredJson;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.reports.summary.Matrix;
import dev.waybill.reports.summary.Observation;
import dev.waybill.reports.summary.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A committed file with the {@link Promise} of each scenario on each profile. */
final class Baseline {
  private static final int FORMAT = 1;

  /** The file's content: promises by scenario, then by profile. */
  record Content(int format, Map<String, Map<String, String>> guarantees) {}

  private final Path file;
  private final Map<String, Map<String, String>> promises;

  private Baseline(Path file, Map<String, Map<String, String>> promises) {
    this.file = file;
    this.promises = promises;
  }

  static Baseline open(Path file, boolean forUpdate) {
    Path folder = requireNonNullElse(file.toAbsolutePath().getParent(), file);
    if (forUpdate && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
      throw new IllegalArgumentException(
          "Cannot write the baseline %s: %s is not a writable folder. Create it, or name another file."
              .formatted(file, folder));
    }
    if (Files.exists(file)) {
      return new Baseline(file, read(file));
    }
    if (!forUpdate) {
      throw new IllegalArgumentException(
          "There is no baseline " + file + ". Add --update-baseline to write it, and commit it.");
    }
    return new Baseline(file, Map.of());
  }

  /** Cells of the baseline that did not run are no change, since CI jobs may each run a part. */
  Judgement compare(Matrix matrix) {
    List<Observation> told =
        matrix.all().stream().filter(each -> Promise.of(each).isPresent()).toList();
    if (told.isEmpty()) {
      return Judgement.of(
          Outcome.INCONCLUSIVE, "Baseline " + file + ": no cell could be compared.");
    }
    List<String> changes = changes(told);
    long known = promises.values().stream().mapToLong(Map::size).sum();
    long untold = known - told.stream().filter(each -> promised(each) != null).count();
    String rest =
        untold == 0 ? "" : " Not checked by this run: " + Words.count(untold, "cell") + ".";
    if (changes.isEmpty()) {
      return Judgement.of(
          Outcome.PASSED,
          "Baseline " + file + ": unchanged in " + Words.count(told.size(), "cell") + "." + rest);
    }
    List<String> lines = new ArrayList<>();
    lines.add(
        "Baseline " + file + ": CHANGED in " + Words.count(changes.size(), "cell") + "." + rest);
    lines.addAll(changes);
    lines.add("If this is intended, run again with --update-baseline and commit the file.");
    return new Judgement(Outcome.VIOLATED, lines);
  }

  /** Writes the cells that went as expected, and keeps what the file says of all others. */
  Judgement update(Matrix matrix) {
    List<Observation> sound =
        matrix.all().stream()
            .filter(
                each ->
                    Promise.of(each).isPresent()
                        && !each.violated()
                        && !each.any(Verdict.INCONCLUSIVE))
            .toList();
    // Read again: another run may have added its cells while this one ran.
    Map<String, Map<String, String>> merged = new TreeMap<>();
    open(file, true).promises.forEach((scenario, row) -> merged.put(scenario, new TreeMap<>(row)));
    for (Observation each : sound) {
      merged
          .computeIfAbsent(each.scenario(), unused -> new TreeMap<>())
          .put(each.profile(), Promise.of(each).orElseThrow());
    }
    write(new Content(FORMAT, merged));
    List<String> changes = changes(sound);
    List<String> lines = new ArrayList<>();
    lines.add(
        "Baseline %s: wrote %s, %s new or changed."
            .formatted(file, Words.count(sound.size(), "cell"), changes.size()));
    if (!promises.isEmpty()) {
      lines.addAll(changes);
    }
    int unsound = matrix.all().size() - sound.size();
    if (unsound > 0) {
      lines.add(
          "Not written: " + Words.count(unsound, "cell") + ", violated, inconclusive or skipped.");
    }
    return new Judgement(Outcome.PASSED, lines);
  }

  private List<String> changes(List<Observation> observations) {
    List<String> changes = new ArrayList<>();
    for (Observation each : observations) {
      String before = promised(each);
      String now = Promise.of(each).orElseThrow();
      if (before == null || !Promise.same(before, now)) {
        changes.add(
            "  %s on %s: was %s, now '%s' (observed: %s)"
                .formatted(
                    each.scenario(),
                    each.profile(),
                    before == null ? "not listed" : "'" + before + "'",
                    now,
                    each.text()));
      }
    }
    return changes;
  }

  private @Nullable String promised(Observation observation) {
    return promises.getOrDefault(observation.scenario(), Map.of()).get(observation.profile());
  }

  private void write(Content content) {
    try {
      Path target = Files.exists(file) ? file.toRealPath() : file;
      Path draft =
          target.resolveSibling("." + target.getFileName() + "." + ProcessHandle.current().pid());
      try {
        Files.writeString(draft, StoredJson.text(content));
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Could not write the baseline " + file + ": " + e, e);
    }
  }

  private static Map<String, Map<String, String>> read(Path file) {
    StoredJson stored = StoredJson.read(file, "baseline", FORMAT);
    Map<String, Map<String, String>> promises = stored.as(Content.class).guarantees();
    promises.forEach(
        (scenario, row) ->
            row.forEach(
                (profile, promise) -> {
                  if (!Promise.isValid(promise)) {
                    throw stored.broken(
                        "%s on %s is '%s', not words such as 'clean' or 'lost, maybe duplicates'"
                            .formatted(scenario, profile, promise));
                  }
                }));
    return promises;
  }
}
