package dev.waybill.ledger.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Records events in a file of its own within a cell's folder. Any thread may call it.
 *
 * <p>An event survives SIGKILL once its call has returned. Times come from {@link System#nanoTime},
 * which the processes of one machine share. A full disk is an {@link UncheckedIOException}.
 */
public final class HistoryWriter implements AutoCloseable {
  private final Path file;
  private final MappedLog log;
  private final LongSupplier clock;
  private final Map<List<String>, Integer> actors = new HashMap<>();
  private final byte[] record = new byte[NativeFormat.MAX_RECORD_BYTES];
  private int size;
  private long lastNanos;
  private long lastId;
  private boolean closed;

  private HistoryWriter(Path file, LongSupplier clock) throws IOException {
    this.file = file;
    this.log = new MappedLog(file);
    this.clock = clock;
  }

  /** Starts a new file in the folder, which is created if need be. */
  public static HistoryWriter open(Path folder) {
    return open(folder, System::nanoTime);
  }

  /** Starts a new file whose times come from a clock that never runs backwards. */
  public static HistoryWriter open(Path folder, LongSupplier nanoClock) {
    try {
      Files.createDirectories(folder);
      for (int number = 1; ; number++) {
        Path file = folder.resolve("writer-" + number + NativeFormat.SUFFIX);
        if (file.toFile().createNewFile()) {
          return new HistoryWriter(file, nanoClock);
        }
      }
    } catch (IOException e) {
      throw cannotWrite(folder, e);
    }
  }

  /** The recorder of one producer's events. */
  public ProducerLog producer(String name) {
    return new ProducerLog(this, actor("", name));
  }

  /** The recorder of one consumer's events. A broadcast subscriber is a group of one. */
  public ConsumerLog consumer(String group, String name) {
    return new ConsumerLog(this, actor(group, name));
  }

  /** This group is owed every confirmed message, even if it never handles one. */
  public void subscribed(String group) {
    append(EventKind.SUBSCRIBED, actor(group, ""), 0);
  }

  /** A fault began. */
  public void fault(String name) {
    append(EventKind.FAULT, actor("", name), 0);
  }

  /** The fault of this name ended. */
  public void heal(String name) {
    append(EventKind.HEAL, actor("", name), 0);
  }

  /** Cuts the file to its content. Recording anything afterwards is an error. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      try {
        log.close();
      } catch (IOException e) {
        throw cannotWrite(file, e);
      }
    }
  }

  void append(EventKind kind, int actor, long id) {
    append(kind, 0, actor, id, 0, 0);
  }

  synchronized void append(EventKind kind, int flags, int actor, long id, int key, long dueNanos) {
    // Read under the lock, so that each file is in time order and a reader only has to merge.
    long now = clock.getAsLong();
    size = 0;
    put(kind.code() | flags);
    put(actor);
    put(now - lastNanos);
    put(NativeFormat.zigzag(id - lastId));
    if (kind == EventKind.SEND) {
      put(NativeFormat.zigzag(key));
      put(NativeFormat.zigzag(now - dueNanos));
    }
    commit();
    lastNanos = now;
    lastId = id;
  }

  private synchronized int actor(String group, String name) {
    return actors.computeIfAbsent(
        List.of(group, name),
        unused -> {
          size = 0;
          put(NativeFormat.DEFINE);
          put(group);
          put(name);
          commit();
          return actors.size();
        });
  }

  private void put(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    if (bytes.length > NativeFormat.MAX_NAME_BYTES) {
      throw new IllegalArgumentException(
          "A name in a history may have "
              + NativeFormat.MAX_NAME_BYTES
              + " bytes, and this one has "
              + bytes.length
              + ". Shorten it: "
              + name);
    }
    put(bytes.length);
    System.arraycopy(bytes, 0, record, size, bytes.length);
    size += bytes.length;
  }

  private void put(long value) {
    long rest = value;
    while ((rest & ~0x7fL) != 0) {
      record[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    record[size++] = (byte) rest;
  }

  private void commit() {
    if (closed) {
      throw new IllegalStateException("The history " + file + " is closed.");
    }
    try {
      log.append(record, size);
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  private static UncheckedIOException cannotWrite(Path path, IOException cause) {
    return new UncheckedIOException(
        "Could not record the history in "
            + path
            + ": "
            + cause.getMessage()
            + ". Free some space, or choose another folder with --out.",
        cause);
  }
}
