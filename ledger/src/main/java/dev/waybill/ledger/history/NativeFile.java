package dev.waybill.ledger.history;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** One writer's file, up to the length of its whole records at the time it was opened. */
record NativeFile(Path path, long length) {
  static NativeFile open(Path path) throws IOException {
    ByteBuffer header;
    try (InputStream in = new FileInputStream(path.toFile())) {
      header = ByteBuffer.wrap(in.readNBytes(NativeFormat.HEADER_BYTES));
    }
    header.order(ByteOrder.LITTLE_ENDIAN);
    if (!header.hasRemaining()) {
      // Its writer was killed between creating it and writing the header.
      return new NativeFile(path, 0);
    }
    if (header.remaining() < NativeFormat.HEADER_BYTES || header.getInt() != NativeFormat.MAGIC) {
      throw new IllegalArgumentException(
          path + " is not a Waybill history. Move it out of the cell's folder.");
    }
    int version = header.getInt();
    if (version != NativeFormat.VERSION) {
      throw new IllegalArgumentException(
          path
              + " is a history of format "
              + version
              + ", and this Waybill reads format "
              + NativeFormat.VERSION
              + ". Use the Waybill that wrote it.");
    }
    NativeFile file = new NativeFile(path, header.getLong());
    if (file.length < NativeFormat.HEADER_BYTES || file.length > Files.size(path)) {
      throw file.damaged();
    }
    return file;
  }

  IllegalArgumentException damaged() {
    return new IllegalArgumentException(
        "The history " + path + " is damaged or cut short. Copy it again, or run the cell again.");
  }

  /** Drops the room that a killed writer had reserved. */
  void trim() throws IOException {
    if (Files.size(path) == length) {
      return;
    }
    // Truncating in place would crash a writer that is still alive, so a copy takes its name.
    Path copy = path.resolveSibling(path.getFileName() + ".trimmed");
    Files.copy(path, copy);
    try (RandomAccessFile file = new RandomAccessFile(copy.toFile(), "rw")) {
      file.setLength(open(copy).length);
    }
    Files.move(copy, path, StandardCopyOption.ATOMIC_MOVE);
  }
}
