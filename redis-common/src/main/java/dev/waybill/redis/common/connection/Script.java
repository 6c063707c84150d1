package dev.waybill.redis.common.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;

/**
 * A Lua script that Redis runs even when it is out of memory, so that consumers can still drain it.
 *
 * <p>The text is sent with each call. It costs Redis a few microseconds a batch, and no restart,
 * failover or SCRIPT FLUSH can then fail one command in the middle of a pipeline.
 */
public final class Script {
  private final String command;
  private final byte[] text;

  private Script(String command, byte[] text) {
    this.command = command;
    this.text = text;
  }

  /** Joins resource files that lie beside a class, leaving out their comment lines. */
  public static Script load(Class<?> neighbour, String... files) {
    return new Script("EVAL", text("allow-oom", neighbour, files));
  }

  /** The same for a script that only reads, which a read-only user may run. */
  public static Script loadReadOnly(Class<?> neighbour, String... files) {
    return new Script("EVAL_RO", text("no-writes", neighbour, files));
  }

  private static byte[] text(String flags, Class<?> neighbour, String... files) {
    StringBuilder text = new StringBuilder("#!lua flags=" + flags + "\n");
    for (String file : files) {
      try (InputStream in = requireNonNull(neighbour.getResourceAsStream(file), file)) {
        new String(in.readAllBytes(), UTF_8)
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("--"))
            .forEach(line -> text.append(line).append('\n'));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return text.toString().getBytes(UTF_8);
  }

  /** The words of a call, for {@link Request#then}. */
  public List<Object> with(List<String> keys, Object... arguments) {
    return List.of(command, text, keys.size(), keys, Arrays.asList(arguments));
  }
}
