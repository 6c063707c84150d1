package dev.waybill.ledger.history;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** The bytes of a JSON Lines file, gzipped or not, which end in an error at an overlong line. */
final class LineInput extends FilterInputStream {
  static final int MAX_LINE_BYTES = 1 << 20;

  private static final int BUFFER_BYTES = 64 << 10;

  private int lineBytes;

  private LineInput(InputStream in) {
    super(in);
  }

  static InputStream of(InputStream source) throws IOException {
    // Between the members of a concatenated file, GZIPInputStream takes a pipe that has nothing
    // ready for the end, and would drop the rest without a word.
    InputStream in =
        new BufferedInputStream(
            new FilterInputStream(source) {
              @Override
              public int available() {
                return 1;
              }
            },
            BUFFER_BYTES);
    in.mark(2);
    boolean gzip = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    in.reset();
    return new LineInput(gzip ? new GZIPInputStream(in, BUFFER_BYTES) : in);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = in.read(bytes, offset, Math.min(length, MAX_LINE_BYTES + 1 - lineBytes));
    int tail = 0;
    while (tail < count && !endsLine(bytes[offset + count - 1 - tail])) {
      tail++;
    }
    lineBytes = tail < count ? tail : lineBytes + tail;
    if (lineBytes > MAX_LINE_BYTES) {
      throw new IOException("The line is longer than 1 MiB. Write one event a line");
    }
    return count;
  }

  private static boolean endsLine(byte character) {
    return character == '\n' || character == '\r';
  }
}
