package dev.waybill.ledger.folder;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** A run's private folder inside the report's. A lock tells others that its run is alive. */
final class Staging {
  private static final String PREFIX = ".waybill-run-";
  private static final String LOCK = ".lock";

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

  /** Removes what killed runs left behind. */
  static void sweep(Path folder) throws IOException {
    try (Stream<Path> listing = Files.list(folder.toRealPath())) {
      for (Path path : listing.toList()) {
        if (path.getFileName().toString().startsWith(PREFIX) && isAbandoned(path)) {
          deleteTree(path);
        }
      }
    }
  }

  Path root() {
    return root;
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

  void discard() throws IOException {
    try (lock) {
      if (Files.exists(root)) {
        deleteTree(root);
      }
    } finally {
      OURS.remove(root);
    }
  }

  private static boolean isAbandoned(Path path) throws IOException {
    if (OURS.contains(path) || !Files.isWritable(path.resolve(LOCK))) {
      return false;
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
