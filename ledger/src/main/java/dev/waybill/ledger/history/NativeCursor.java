package dev.waybill.ledger.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayList;
import java.util.List;

/** Decodes the wanted events of one writer's file, one at a time. */
final class NativeCursor implements AutoCloseable {
  private static final EventKind[] KINDS = EventKind.values();
  private static final int BUFFER_BYTES = 64 << 10;

  final Event event = new Event();

  /** The file's place in its folder, which settles ties in time. */
  final int rank;

  /** The current event's id as it was recorded. */
  long id;

  private final NativeFile file;
  private final RandomAccessFile in;
  private final int wantedKinds;
  private final Actors actors;
  private final List<Actor> defined = new ArrayList<>();
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int limit;
  private long unread;

  NativeCursor(NativeFile file, int rank, int wantedKinds, Actors actors) throws IOException {
    this.file = file;
    this.rank = rank;
    this.wantedKinds = wantedKinds;
    this.actors = actors;
    unread = Math.max(0, file.length() - NativeFormat.HEADER_BYTES);
    in = new RandomAccessFile(file.path().toFile(), "r");
    in.seek(NativeFormat.HEADER_BYTES);
  }

  /** Moves to the next wanted event, if there is one. */
  boolean advance() throws IOException {
    try {
      while (hasRecord()) {
        boolean wanted = decode();
        if (position > limit) {
          throw file.damaged();
        }
        if (wanted) {
          return true;
        }
      }
      return false;
    } catch (IndexOutOfBoundsException e) {
      throw file.damaged();
    }
  }

  boolean isBefore(NativeCursor other) {
    long lead = other.event.timeNanos - event.timeNanos;
    return lead > 0 || (lead == 0 && rank < other.rank);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean hasRecord() throws IOException {
    if (limit - position < NativeFormat.MAX_RECORD_BYTES && unread > 0) {
      int kept = limit - position;
      System.arraycopy(buffer, position, buffer, 0, kept);
      int more = (int) Math.min(unread, buffer.length - kept);
      in.readFully(buffer, kept, more);
      unread -= more;
      position = 0;
      limit = kept + more;
    }
    return position < limit;
  }

  private boolean decode() {
    int tag = buffer[position++];
    if (tag == NativeFormat.DEFINE) {
      defined.add(actors.named(text(), text()));
      return false;
    }
    int kind = tag & NativeFormat.KIND_MASK;
    int actor = (int) number();
    event.timeNanos += number();
    id += NativeFormat.unzigzag(number());
    boolean send = KINDS[kind] == EventKind.SEND;
    event.key = send ? (int) NativeFormat.unzigzag(number()) : Event.NO_KEY;
    event.dueNanos = event.timeNanos - (send ? NativeFormat.unzigzag(number()) : 0);
    if ((wantedKinds & (1 << kind)) == 0) {
      return false;
    }
    event.kind = KINDS[kind];
    event.actor = defined.get(actor);
    event.redelivered = (tag & NativeFormat.FLAG) != 0;
    return true;
  }

  private long number() {
    int next = buffer[position++];
    long value = next & 0x7f;
    for (int shift = 7; next < 0; shift += 7) {
      next = buffer[position++];
      value |= (next & 0x7fL) << shift;
    }
    return value;
  }

  private String text() {
    int size = (int) number();
    position += size;
    return new String(buffer, position - size, size, UTF_8);
  }
}
