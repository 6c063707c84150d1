package dev.waybill.ledger.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.waybill.ledger.history.RecordedHistory;
import dev.waybill.ledger.results.ResultsFile;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a run's report, histories and logs.
 *
 * <p>A run works in a private place and {@link #publish}es at its end, so an earlier report stays
 * whole until then and two runs can name the same folder: the later one's report stays. Only files
 * that Waybill wrote are ever replaced. Closing without publishing discards the run's files.
 */
public final class ReportFolder implements AutoCloseable {
  /** The reports that stand at the top of the folder. */
  public static final List<String> REPORTS =
      List.of(ResultsFile.NAME, "report.md", "index.html", "junit.xml");

  private static final String HISTORIES = "histories";
  private static final String LOGS = "logs";

  /** A file lock keeps out other processes, but not other threads. */
  private static final Object THREADS = new Object();

  private final Path folder;
  private final Staging staging;
  private final Set<Path> histories = ConcurrentHashMap.newKeySet();

  private ReportFolder(Path folder, Staging staging) {
    this.folder = folder;
    this.staging = staging;
  }

  /**
   * Creates the folder if need be, and makes sure that a report can be written there.
   *
   * @throws IllegalArgumentException if it is not writable, or someone else's file is in the way
   */
  public static ReportFolder open(Path folder) {
    return open(folder, REPORTS);
  }

  /** Opens the folder for writing only these of the {@link #REPORTS}. */
  public static ReportFolder open(Path folder, List<String> reports) {
    synchronized (THREADS) {
      try {
        Files.createDirectories(folder);
        if (!Files.exists(folder.resolve(Manifest.NAME))) {
          // Refuse before the lock adds a file to a folder that is not ours.
          refuseForeign(folder, reports, null);
        }
        try (Manifest manifest = new Manifest(folder)) {
          refuseForeign(folder, reports, manifest);
          Staging.sweep(folder);
          return new ReportFolder(folder, new Staging(folder));
        }
      } catch (IOException e) {
        throw new IllegalArgumentException(
            "Cannot write the report to " + folder + " (" + e + "). Choose a folder with --out.",
            e);
      }
    }
  }

  /** What a saved report names by a relative path, unless it is gone or outside the folder. */
  public static Optional<Path> inside(Path folder, String name) throws IOException {
    if (!Files.exists(folder.resolve(name))) {
      return Optional.empty();
    }
    Path real = folder.resolve(name).toRealPath();
    return real.startsWith(folder.toRealPath()) ? Optional.of(real) : Optional.empty();
  }

  /** The folder as the user named it. Files are here once they are published. */
  public Path path() {
    return folder;
  }

  /** Where to write a file of this relative name during the run. */
  public Path file(String name) {
    Path path = staging.root().resolve(name);
    staging.create(requireNonNull(path.getParent()));
    return path;
  }

  /** The folder for one cell's history. Repeats count from 1. */
  public Path history(String scenario, String profile, int repeat) {
    Path path = cellPath(HISTORIES, scenario, profile, repeat);
    histories.add(path);
    return path;
  }

  /** The folder for one cell's logs. */
  public Path logs(String scenario, String profile, int repeat) {
    return cellPath(LOGS, scenario, profile, repeat);
  }

  /** The folder for logs that cells share, such as a broker's. */
  public Path logs() {
    return staging.create(staging.root().resolve(LOGS));
  }

  /** The name that a cell gives to a path from this object: relative to the report's folder. */
  public String relative(Path staged) {
    return staging.root().relativize(staged).toString();
  }

  /** Text in which the paths from this object are replaced by where the files will be. */
  public String asPublished(String text) {
    return text.replace(staging.root().toString(), folder.toString());
  }

  /** Replaces everything that Waybill wrote here before with this run's files. */
  public void publish() throws IOException {
    publish(true);
  }

  /** Adds this run's files, replacing only Waybill's files of the same names. */
  public void publishBesideEarlierFiles() throws IOException {
    publish(false);
  }

  @Override
  public void close() throws IOException {
    synchronized (THREADS) {
      staging.discard();
    }
  }

  private void publish(boolean clearEarlier) throws IOException {
    for (Path history : histories) {
      RecordedHistory.open(history).trim();
    }
    List<String> names = staging.names();
    synchronized (THREADS) {
      try (Manifest manifest = new Manifest(folder)) {
        try {
          refuseForeign(folder, names, manifest);
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(
              e.getMessage() + " This run's files are in " + staging.keep() + ".", e);
        }
        clear(clearEarlier ? manifest.names() : names, manifest);
        // Listed before they arrive, so that a kill in between leaves no file of ours unlisted.
        for (String name : names) {
          manifest.add(name, staging.root().resolve(name));
        }
        manifest.save();
        for (String name : names) {
          Files.createDirectories(folder.resolve(name).toAbsolutePath().getParent());
          Files.move(staging.root().resolve(name), folder.resolve(name));
        }
      }
    }
  }

  private void clear(List<String> names, Manifest manifest) throws IOException {
    for (String name : names) {
      if (manifest.owns(name)) {
        Files.delete(folder.resolve(name));
        deleteEmptyParents(Path.of(name));
      }
    }
    manifest.forget(Set.copyOf(names));
  }

  private void deleteEmptyParents(Path name) throws IOException {
    for (Path parent = name.getParent(); parent != null; parent = parent.getParent()) {
      if (Files.isSymbolicLink(folder.resolve(parent))) {
        return;
      }
      try {
        Files.delete(folder.resolve(parent));
      } catch (DirectoryNotEmptyException stillInUse) {
        return;
      }
    }
  }

  private static void refuseForeign(Path folder, List<String> names, @Nullable Manifest manifest)
      throws IOException {
    for (String name : names) {
      if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)
          && (manifest == null || !manifest.owns(name))) {
        throw inTheWay(folder.resolve(name));
      }
    }
    for (String name : List.of(HISTORIES, LOGS)) {
      Path path = folder.resolve(name);
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
          && !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        throw inTheWay(path);
      }
    }
  }

  private static IllegalArgumentException inTheWay(Path path) {
    return new IllegalArgumentException(
        path
            + " is in the way: Waybill did not write it, or it was changed since."
            + " Move it, or choose another folder with --out.");
  }

  private Path cellPath(String top, String scenario, String profile, int repeat) {
    String leaf = segment(profile) + (repeat > 1 ? "." + repeat : "");
    return staging.create(staging.root().resolve(top).resolve(segment(scenario)).resolve(leaf));
  }

  /** Names come from users' suites: none may climb out of the folder or meet another's path. */
  private static String segment(String name) {
    return URLEncoder.encode(name, UTF_8).replace(".", "%2E").replace("*", "%2A");
  }
}
