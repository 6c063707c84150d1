package dev.waybill.redis.common.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.CommandOutput;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Collects what Lettuce decodes into plain nested arrays, one element for each command of a
 * request. Lettuce's own outputs build a map for each stream entry, which is slow and merges
 * repeated fields.
 */
final class ReplyOutput extends CommandOutput<byte[], byte[], Void> {
  /** As deep as Lettuce's decoder goes. */
  private static final int MAX_DEPTH = 32;

  private final @Nullable Object[][] open = new Object[MAX_DEPTH][];
  private final int[] filled = new int[MAX_DEPTH];
  private int depth;
  private boolean wrongNode;

  ReplyOutput(int replies) {
    super(ByteArrayCodec.INSTANCE, null);
    open[0] = new Object[replies];
  }

  @Nullable Object[] replies() {
    return open[0];
  }

  boolean blamesTheNode() {
    return wrongNode;
  }

  @Override
  public void set(@Nullable ByteBuffer bytes) {
    add(bytes == null ? null : copy(bytes));
  }

  @Override
  public void set(long number) {
    add(number);
  }

  @Override
  public void set(double number) {
    add(number);
  }

  @Override
  public void set(boolean truth) {
    add(truth ? 1L : 0L);
  }

  @Override
  public void setError(ByteBuffer text) {
    Refusal refusal = new Refusal(new String(copy(text), UTF_8));
    wrongNode |= refusal.blamesTheNode();
    add(refusal);
  }

  @Override
  public void multi(int count) {
    if (count < 0) {
      add(null);
    } else if (count == 0) {
      add(new Object[0]);
    } else {
      open[++depth] = new Object[count];
      filled[depth] = 0;
    }
  }

  private void add(@Nullable Object value) {
    open[depth][filled[depth]++] = value;
    if (depth > 0 && filled[depth] == open[depth].length) {
      add(open[depth--]);
    }
  }

  private static byte[] copy(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }
}
