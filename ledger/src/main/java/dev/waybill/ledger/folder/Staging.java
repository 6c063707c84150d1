package dev.waybill.ledger.folder;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A run's private folder inside the report's. A lock tells others that its run is alive. */
final class Staging {
  private static final String PREFIX = ".waybill-run-";
  private static final String LOCK = ".lock";
  private static final Pattern NAME = Pattern.compile(Pattern.quote(PREFIX) + "\\d+");

  /** Looking at the lock of a run in this process would release it. */
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  private final Path root;
  private final RandomAccessFile lock;

  Staging(Path folder) throws IOException {
    root = Files.createTempDirectory(folder.toRealPath(), PREFIX);
    lock = new RandomAccessFile(root.resolve(LOCK).toFile(), "rw");
    lock.getChannel().lock();
    OURS.add(root);
  }

  /** Removes what killed runs left behind. The caller holds the lock under which runs begin. */
  static void sweep(Path folder) throws IOException {
    try (Stream<Path> listing = Files.list(folder.toRealPath())) {
      for (Path path : listing.toList()) {
        try {
          if (NAME.matcher(path.getFileName().toString()).matches() && isAbandoned(path)) {
            deleteTree(path);
          }
        } catch (NoSuchFileException | UncheckedIOException e) {
          // Its own run is removing it at this moment.
        }
      }
    }
  }

  Path root() {
    return root;
  }

  /** Makes a folder below the root, unless that has been discarded. */
  synchronized Path create(Path folder) {
    if (!OURS.contains(root)) {
      throw new IllegalStateException("The report's folder is closed.");
    }
    try {
      return Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException("Could not create " + folder + ": " + e, e);
    }
  }

  /** The files written so far, relative to the root. */
  List<String> names() throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      return tree.filter(Files::isRegularFile)
          .map(path -> root.relativize(path).toString())
          .filter(name -> !name.equals(LOCK))
          .sorted()
          .toList();
    }
  }

  /** Keeps the files under a name that no later run clears. */
  Path keep() throws IOException {
    Files.delete(root.resolve(LOCK));
    return Files.move(root, root.resolveSibling(root.getFileName().toString().substring(1)));
  }

  synchronized void discard() throws IOException {
    try (lock) {
      if (Files.exists(root)) {
        deleteTree(root);
      }
    } finally {
      OURS.remove(root);
    }
  }

  private static boolean isAbandoned(Path path) throws IOException {
    if (OURS.contains(path) || !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    if (!Files.isWritable(path.resolve(LOCK))) {
      // With no lock at all, a thread of an interrupted run made it again after it was discarded.
      return Files.notExists(path.resolve(LOCK));
    }
    try (FileChannel channel = FileChannel.open(path.resolve(LOCK), StandardOpenOption.WRITE)) {
      return channel.tryLock() != null;
    }
  }

  private static void deleteTree(Path top) throws IOException {
    try (Stream<Path> tree = Files.walk(top)) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }
}
