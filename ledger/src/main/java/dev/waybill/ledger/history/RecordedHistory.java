package dev.waybill.ledger.history;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What the {@link HistoryWriter}s of one folder had recorded when it was opened, merged by time.
 *
 * <p>Writers may still be running. Events stay on disk, so a replay needs little memory.
 */
public final class RecordedHistory implements History {
  private static final int FIRST_ALIAS = 1 << 30;

  private final Path folder;
  private final List<NativeFile> files;
  private final Actors actors = new Actors();
  private final Identifiers aliases = new Identifiers();

  private RecordedHistory(Path folder, List<NativeFile> files) {
    this.folder = folder;
    this.files = files;
  }

  /**
   * Opens a cell's folder.
   *
   * @throws IllegalArgumentException if a file is damaged or of a newer format
   */
  public static RecordedHistory open(Path folder) {
    try (Stream<Path> listing = Files.list(folder)) {
      List<NativeFile> files = new ArrayList<>();
      for (Path path : listing.filter(RecordedHistory::isWritersFile).sorted().toList()) {
        files.add(NativeFile.open(path));
      }
      return new RecordedHistory(folder, files);
    } catch (IOException e) {
      throw cannotRead(folder, e);
    }
  }

  /** Gives back the room that killed writers had reserved. Call it once recording is over. */
  public void trim() throws IOException {
    for (NativeFile file : files) {
      file.trim();
    }
  }

  @Override
  public void replay(Set<EventKind> kinds, Consumer<Event> visitor) {
    List<NativeCursor> cursors = new ArrayList<>();
    try {
      try {
        for (NativeFile file : files) {
          cursors.add(new NativeCursor(file, cursors.size(), EventKind.bits(kinds), actors));
        }
        merge(cursors, visitor);
      } finally {
        for (NativeCursor cursor : cursors) {
          cursor.close();
        }
      }
    } catch (IOException e) {
      throw cannotRead(folder, e);
    }
  }

  @Override
  public String label(int id) {
    return Long.toString(recordedId(id));
  }

  /** The id that was recorded for the message with this number. */
  long recordedId(int id) {
    return id < FIRST_ALIAS ? id : aliases.integer(id - FIRST_ALIAS);
  }

  private void merge(List<NativeCursor> cursors, Consumer<Event> visitor) throws IOException {
    PriorityQueue<NativeCursor> waiting = new PriorityQueue<>((a, b) -> a.isBefore(b) ? -1 : 1);
    for (NativeCursor cursor : cursors) {
      if (cursor.advance()) {
        waiting.add(cursor);
      }
    }
    NativeCursor current = waiting.poll();
    while (current != null) {
      current.event.id = number(current.id);
      visitor.accept(current.event);
      NativeCursor rival = waiting.peek();
      if (!current.advance()) {
        current = waiting.poll();
      } else if (rival != null && rival.isBefore(current)) {
        waiting.remove();
        waiting.add(current);
        current = rival;
      }
    }
  }

  private int number(long id) {
    return id >= 0 && id < FIRST_ALIAS ? (int) id : FIRST_ALIAS + aliases.number(id);
  }

  private static boolean isWritersFile(Path path) {
    return path.toString().endsWith(NativeFormat.SUFFIX);
  }

  private static UncheckedIOException cannotRead(Path folder, IOException cause) {
    return new UncheckedIOException(
        "Could not read the history in " + folder + ": " + cause, cause);
  }
}
