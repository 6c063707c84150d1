package dev.waybill.cli.lines;

import dev.waybill.transport.Message;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Messages read from a stream, each as soon as it is complete. */
public interface MessageSource {
  /** Each line is a message's value. */
  static MessageSource ofLines(InputStream in, long maxSize) {
    return new LineSource(in, maxSize);
  }

  /** Each JSON object is a message. */
  static MessageSource ofJson(InputStream in, long maxSize) {
    return new JsonSource(in, maxSize);
  }

  /**
   * The next message, or null at the end.
   *
   * @throws IllegalArgumentException if the input is not a message; the text names the line
   */
  @Nullable Message next() throws IOException;

  /** The line on which the last message began. */
  long line();
}
