package dev.waybill.ledger.history;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * An append-only file whose records belong to the kernel as soon as they are committed, so that
 * they outlive the process. Not safe for concurrent use.
 */
final class MappedLog {
  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final byte[] ZEROS = new byte[32 << 10];
  private static final int MAX_WINDOW_BYTES = 2 << 20;

  private final Path path;
  private final RandomAccessFile file;
  private final ByteBuffer header;
  private ByteBuffer window = ByteBuffer.allocate(0);
  private long length = NativeFormat.HEADER_BYTES;

  MappedLog(Path path) throws IOException {
    this.path = path;
    ByteBuffer start = ByteBuffer.allocate(NativeFormat.HEADER_BYTES);
    start.order(ByteOrder.LITTLE_ENDIAN);
    start.putInt(NativeFormat.MAGIC).putInt(NativeFormat.VERSION).putLong(length);
    file = new RandomAccessFile(path.toFile(), "rw");
    try {
      file.write(start.array());
      header = map(0, NativeFormat.HEADER_BYTES);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Adds a record of at most {@link NativeFormat#MAX_RECORD_BYTES}: all of it, or nothing. */
  void append(byte[] record, int size) throws IOException {
    if (window.remaining() < size) {
      grow();
    }
    window.put(record, 0, size);
    length += size;
    // The length moves last, so that a kill can never leave half a record inside it.
    LONGS.setRelease(header, NativeFormat.LENGTH_AT, length);
  }

  void close() throws IOException {
    try (file) {
      file.setLength(length);
    }
  }

  private void grow() throws IOException {
    long size = Math.min(MAX_WINDOW_BYTES, Math.max(ZEROS.length, length));
    // Real writes claim the blocks now. A sparse file would meet a full disk as SIGBUS later.
    file.seek(length);
    for (long written = 0; written < size; written += ZEROS.length) {
      file.write(ZEROS);
    }
    window = map(length, size);
  }

  /** An interrupt closes a channel, and a consumer that is being stopped must still record. */
  private ByteBuffer map(long position, long size) throws IOException {
    try (FileChannel channel =
        FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      return channel.map(FileChannel.MapMode.READ_WRITE, position, size);
    } catch (ClosedByInterruptException e) {
      boolean interrupted = Thread.interrupted();
      try {
        return map(position, size);
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
    }
  }
}
