package dev.waybill.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Standard output that remembers a failed write. {@code System.out} would hide it, and a script
 * would take a result that a full disk cut short for a whole one.
 */
final class StandardOutput extends OutputStream {
  static final StandardOutput STREAM = new StandardOutput();

  /** Ends a command that has nowhere left to write. {@link #complaint} says whether it matters. */
  static final class Failure extends IOException {
    private static final long serialVersionUID = 1;

    private Failure(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private volatile @Nullable Failure failure;

  private StandardOutput() {}

  @Override
  public void write(int value) throws Failure {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws Failure {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      Failure failed = new Failure(e);
      failure = failed;
      throw failed;
    }
  }

  /** Empty if all was written, or if the reader had enough and left, as {@code head} does. */
  Optional<String> complaint() {
    return Optional.ofNullable(failure)
        .filter(failed -> !Objects.equals(failed.getMessage(), brokenPipe()))
        .map(
            failed ->
                "Cannot write to standard output ("
                    + failed.getMessage()
                    + "), so what it holds is incomplete. Make room, or send it elsewhere.");
  }

  /** Java gives an error's text and not its number, and the text is in the user's language. */
  private static @Nullable String brokenPipe() {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return null;
    } catch (IOException e) {
      return e.getMessage();
    }
  }
}
