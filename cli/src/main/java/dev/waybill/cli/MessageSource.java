package dev.waybill.cli;

import dev.waybill.transport.Message;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Messages read from a stream, each as soon as it is complete. */
interface MessageSource {
  /**
   * The next message, or null at the end.
   *
   * @throws IllegalArgumentException if the input is not a message; the text names the line
   */
  @Nullable Message next() throws IOException;

  /** The line on which the last message began. */
  long line();
}
