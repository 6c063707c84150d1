package dev.waybill.brokers.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private folder that is removed on {@link #close}, or else when this JVM ends in any way. */
public final class Scratch implements AutoCloseable {
  private final Path path;

  private Scratch(Path path) {
    this.path = path;
  }

  /** Makes an empty folder whose name starts with the given word. */
  public static Scratch create(String name) {
    try {
      return new Scratch(Files.createTempDirectory(Reaper.get().scratch(), name + "-"));
    } catch (IOException e) {
      throw new UncheckedIOException("Could not make a scratch folder: " + e.getMessage(), e);
    }
  }

  public Path path() {
    return path;
  }

  /** Makes a folder in this one and returns its path. */
  public Path folder(String name) {
    try {
      return Files.createDirectories(path.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Could not make " + path.resolve(name) + ": " + e.getMessage(), e);
    }
  }

  /** Writes a text file in this folder and returns its path. */
  public Path write(String name, String text) {
    try {
      return Files.writeString(path.resolve(name), text, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "Could not write " + path.resolve(name) + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    try (Stream<Path> tree = Files.walk(path)) {
      for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException | UncheckedIOException e) {
      // The reaper removes what is left.
    }
  }
}
