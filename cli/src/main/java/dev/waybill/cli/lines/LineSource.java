package dev.waybill.cli.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Message;
import dev.waybill.transport.spi.Sizes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Each line is a message's value, byte for byte, less its line ending and a leading UTF-8 BOM. */
final class LineSource implements MessageSource {
  private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);

  private final InputStream in;
  private final long maxSize;
  private byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;
  private long line;

  LineSource(InputStream in, long maxSize) {
    this.in = in;
    this.maxSize = maxSize;
  }

  @Override
  public @Nullable Message next() throws IOException {
    line++;
    int length = 0;
    do {
      for (; start + length < end; length++) {
        if (buffer[start + length] == '\n') {
          return take(length, 1);
        }
      }
      if (length > maxSize + BOM.length + 1) {
        throw new IllegalArgumentException(
            "Line "
                + line
                + " is longer than max-message-size="
                + Sizes.format(maxSize)
                + ". Raise that setting in the URL, or split the line.");
      }
    } while (fill());
    return length == 0 ? null : take(length, 0);
  }

  @Override
  public long line() {
    return line;
  }

  private Message take(int length, int terminator) {
    int from = start;
    int to = start + length;
    start = to + terminator;
    if (line == 1
        && length >= BOM.length
        && Arrays.equals(buffer, from, from + BOM.length, BOM, 0, BOM.length)) {
      from += BOM.length;
    }
    if (to > from && buffer[to - 1] == '\r') {
      to--;
    }
    return Message.of(Arrays.copyOfRange(buffer, from, to));
  }

  private boolean fill() throws IOException {
    if (start > 0) {
      System.arraycopy(buffer, start, buffer, 0, end - start);
      end -= start;
      start = 0;
    } else if (end == buffer.length) {
      buffer = Arrays.copyOf(buffer, (int) Math.min(2L * end, maxSize + (1 << 16)));
    }
    int read = in.read(buffer, end, buffer.length - end);
    end += Math.max(read, 0);
    return read >= 0;
  }
}
