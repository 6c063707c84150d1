package dev.waybill.scenarios.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Numbered messages whose bytes do not compress. */
final class Messages {
  /** Far larger than any batch that a client would compress as one. */
  private static final int POOL = 4 << 20;

  private final int size;
  private final byte[] noise;
  private final byte[][] keys;
  private final List<Header> headers;
  private int offset;

  Messages(Load load) {
    size = (int) load.size();
    noise = new byte[POOL + size];
    new SplittableRandom(1).nextBytes(noise);
    keys =
        IntStream.range(0, load.keys())
            .mapToObj(i -> ("key-" + i).getBytes(UTF_8))
            .toArray(byte[][]::new);
    headers =
        List.copyOf(
            IntStream.range(0, load.headers())
                .mapToObj(i -> Header.of("header-" + i, "0123456789abcdef"))
                .toList());
  }

  Message numbered(long number) {
    byte[] value = Arrays.copyOfRange(noise, offset, offset + size);
    offset = (offset + size) % POOL;
    ByteBuffer.wrap(value).putLong(0, number);
    return Message.of(keys.length == 0 ? null : keys[(int) (number % keys.length)], value, headers);
  }

  /** The number in a value, or -1 if it is not one of ours. Safe from any thread. */
  long numberOf(byte[] value) {
    return value.length == size ? ByteBuffer.wrap(value).getLong(0) : -1;
  }
}
