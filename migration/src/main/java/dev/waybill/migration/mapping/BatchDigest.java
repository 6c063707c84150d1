package dev.waybill.migration.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sums up the copies of one batch, in order. A List's batch is gone from the source once it is
 * copied, so its records carry this for {@code verify} to check.
 */
public final class BatchDigest {
  /** At most what the header adds to a message. */
  public static final int HEADER_SIZE = 64;

  private final MessageDigest digest;
  private int count;

  public BatchDigest() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256.", e);
    }
  }

  /** The messages, each with the digest of all in its last header. */
  public static List<Message> seal(List<Message> batch) {
    BatchDigest digest = new BatchDigest();
    batch.forEach(digest::add);
    byte[] seal = digest.finish().getBytes(UTF_8);
    return batch.stream().map(message -> message.withHeader(Origin.BATCH, seal)).toList();
  }

  public void add(Message message) {
    count++;
    update(message.key());
    update(message.value());
    for (Header header : message.headers()) {
      if (!header.name().equals(Origin.BATCH)) {
        update(header.name().getBytes(UTF_8));
        update(header.value());
      }
    }
  }

  /** {@code COUNT:HEX}, as the header has it. Call it once. */
  public String finish() {
    return count + ":" + HexFormat.of().formatHex(digest.digest(), 0, 12);
  }

  private void update(byte @Nullable [] bytes) {
    digest.update(
        ByteBuffer.allocate(Integer.BYTES).putInt(bytes == null ? -1 : bytes.length).array());
    if (bytes != null) {
      digest.update(bytes);
    }
  }
}
