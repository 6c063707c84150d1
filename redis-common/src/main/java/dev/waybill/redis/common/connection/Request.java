package dev.waybill.redis.common.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Commands that go to Redis in one write, encoded as they are added. One thread builds a request;
 * once sent, it must not change.
 */
public final class Request {
  /** A type mark, ten digits and a line end. */
  private static final int LONGEST_PREFIX = 13;

  /** A word of this length or more is not copied until it goes to the socket's buffer. */
  public static final int LONG_WORD = 512;

  /** A long word, and where it belongs among the other bytes. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Insert(int at, byte[] word) {}

  private final List<Insert> inserts = new ArrayList<>(0);
  private byte[] bytes;
  private int length;
  private int replies;
  private Duration blockTime = Duration.ZERO;

  /** An empty request with room for about this many bytes. */
  public Request(int expectedBytes) {
    bytes = new byte[expectedBytes];
  }

  /** A request that starts with one command; see {@link #then}. */
  public static Request of(Object... words) {
    return new Request(256).then(words);
  }

  /**
   * Adds a command. A {@code byte[]} is sent as it is, an {@code Iterable} as a word for each
   * element, and anything else as its text in UTF-8.
   */
  public Request then(Object... words) {
    List<byte[]> flat = new ArrayList<>();
    flatten(Arrays.asList(words), flat);
    begin(flat.size());
    flat.forEach(this::word);
    return this;
  }

  /** Adds a command that has no reply unless it fails, as SUBSCRIBE has none. */
  public Request thenUnanswered(Object... words) {
    then(words);
    replies--;
    return this;
  }

  /** Starts a command, to be followed by exactly this many calls of {@link #word}. */
  public Request begin(int words) {
    reserve(LONGEST_PREFIX);
    prefix('*', words);
    replies++;
    return this;
  }

  /** Adds the next word of the command that {@link #begin} started. */
  public Request word(byte[] word) {
    reserve(LONGEST_PREFIX + (word.length < LONG_WORD ? word.length : 0) + 2);
    prefix('$', word.length);
    if (word.length < LONG_WORD) {
      System.arraycopy(word, 0, bytes, length, word.length);
      length += word.length;
    } else {
      inserts.add(new Insert(length, word));
    }
    endLine();
    return this;
  }

  /** Says that Redis may rightly be silent for this long, on top of the timeout. */
  public Request blockingFor(Duration time) {
    blockTime = time;
    return this;
  }

  /** How long Redis may hold this request before it answers. */
  public Duration blockTime() {
    return blockTime;
  }

  /** How many replies are due. */
  public int replies() {
    return replies;
  }

  void writeTo(ByteBuf buffer) {
    int total = length;
    for (Insert insert : inserts) {
      total = Math.addExact(total, insert.word().length);
    }
    buffer.ensureWritable(total);
    int from = 0;
    for (Insert insert : inserts) {
      buffer.writeBytes(bytes, from, insert.at() - from).writeBytes(insert.word());
      from = insert.at();
    }
    buffer.writeBytes(bytes, from, length - from);
  }

  private static void flatten(Iterable<?> words, List<byte[]> flat) {
    for (Object word : words) {
      if (word instanceof byte[] raw) {
        flat.add(raw);
      } else if (word instanceof Iterable<?> several) {
        flatten(several, flat);
      } else {
        flat.add(word.toString().getBytes(UTF_8));
      }
    }
  }

  private void prefix(char type, int count) {
    bytes[length++] = (byte) type;
    int first = length;
    for (int rest = count; rest >= 10; rest /= 10) {
      length++;
    }
    for (int at = length++, rest = count; at >= first; at--, rest /= 10) {
      bytes[at] = (byte) ('0' + rest % 10);
    }
    endLine();
  }

  private void endLine() {
    bytes[length++] = '\r';
    bytes[length++] = '\n';
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(length, more), 2 * bytes.length));
    }
  }
}
