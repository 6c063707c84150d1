package dev.waybill.scenarios.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What a cell's clients had to say. The file exists only if they said something. */
public final class CellLog {
  private static final int MOST_LINES = 10_000;
  private static final int MOST_BYTES = 16 << 20;
  private static final int LONGEST_LINE = 2000;
  private static final int TAIL_BYTES = 64 << 10;
  private static final Pattern TIMED = Pattern.compile(" *\\d+\\.\\d{3} ");

  private final Path path;
  private final long startNanos = System.nanoTime();
  private int lines;

  CellLog(Path folder) {
    this.path = folder.resolve("clients.log");
  }

  /** The file, in a folder that exists. */
  public Path path() {
    try {
      Files.createDirectories(path.getParent());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return path;
  }

  public Optional<Path> ifWritten() {
    return Optional.of(path).filter(file -> file.toFile().length() > 0);
  }

  public synchronized void write(String text) {
    if (++lines > MOST_LINES) {
      return;
    }
    String line = lines == MOST_LINES ? "The log ends here, at its limit." : shortened(text);
    try {
      Files.write(
          path(),
          String.format(Locale.ROOT, "%8.3f %s%n", (System.nanoTime() - startNanos) / 1e9, line)
              .getBytes(UTF_8),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      // A full disk also stops the history, which is where the cell learns of it.
      lines = MOST_LINES;
    }
  }

  /** The last line that a client's process wrote to standard error, or nothing. */
  synchronized String lastError() {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      long start = Math.max(0, file.length() - TAIL_BYTES);
      byte[] tail = new byte[(int) Math.min(TAIL_BYTES, file.length() - start)];
      file.seek(start);
      file.readFully(tail);
      return new String(tail, UTF_8)
          .lines()
          // Half a line could hold half a password, which redaction would not know.
          .skip(start > 0 ? 1 : 0)
          .filter(line -> !line.isBlank() && !TIMED.matcher(line).lookingAt())
          .reduce("", (earlier, later) -> later.strip());
    } catch (IOException nothingWritten) {
      return "";
    }
  }

  /**
   * Rewrites the file once the clients have ended, since their standard error goes straight to it.
   */
  public synchronized void redact(UnaryOperator<String> redaction) {
    if (ifWritten().isPresent()) {
      try (InputStream in = Files.newInputStream(path)) {
        Files.writeString(path, redaction.apply(new String(in.readNBytes(MOST_BYTES), UTF_8)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static String shortened(String text) {
    return text.length() <= LONGEST_LINE ? text : text.substring(0, LONGEST_LINE) + "...";
  }
}
