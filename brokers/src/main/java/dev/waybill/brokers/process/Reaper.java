package dev.waybill.brokers.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shell process that signals this JVM's children, and cleans up after the JVM has gone. */
final class Reaper {
  private static @Nullable Reaper instance;

  private final Process shell;
  private final BufferedWriter orders;
  private final BufferedReader answers;
  private final Path scratch;

  private Reaper() throws IOException {
    String temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
    shell =
        new ProcessBuilder(inOwnSession(List.of("sh", "-c", script(), "waybill-reaper", temporary)))
            .redirectErrorStream(true)
            .start();
    orders = shell.outputWriter(UTF_8);
    answers = shell.inputReader(UTF_8);
    String answer = answers.readLine();
    if (answer == null || !answer.startsWith(temporary)) {
      throw new IOException(answer);
    }
    scratch = Path.of(answer);
  }

  static synchronized Reaper get() {
    if (instance == null) {
      try {
        instance = new Reaper();
      } catch (IOException e) {
        throw new UncheckedIOException(
            "Could not make a scratch folder (%s). Set java.io.tmpdir to a folder with room."
                .formatted(e.getMessage()),
            e);
      }
      Runtime.getRuntime().addShutdownHook(new Thread(instance::dismiss, "waybill-reaper"));
    }
    return instance;
  }

  /**
   * Makes a command lead a process group, out of reach of the terminal's Ctrl-C. It keeps its
   * process id.
   */
  static List<String> inOwnSession(List<String> command) {
    // macOS has no setsid program, but it has Perl.
    Stream<String> prefix =
        Command.find("setsid").isPresent()
            ? Stream.of("setsid")
            : Stream.of("perl", "-MPOSIX", "-e", "setsid; exec @ARGV");
    return Stream.concat(prefix, command.stream()).toList();
  }

  Path scratch() {
    return scratch;
  }

  /**
   * Returns false once the JVM is shutting down, when every child has been killed or is about to
   * be.
   */
  boolean watch(long group) {
    return order("watch", group);
  }

  /** Kills what is left of a group whose leader has ended, before its id can be used again. */
  void forget(long group) {
    order("forget", group);
  }

  void signal(String name, long group) {
    order(name, group);
  }

  private synchronized boolean order(String order, long group) {
    try {
      orders.write(order + " " + group + "\n");
      orders.flush();
      return answers.readLine() != null;
    } catch (IOException dismissed) {
      return false;
    }
  }

  /** Waits for the clean-up, so that nothing is left by the time the user's prompt returns. */
  private synchronized void dismiss() {
    try {
      orders.close();
      shell.waitFor(30, TimeUnit.SECONDS);
    } catch (IOException | InterruptedException e) {
      // The JVM's exit closes the pipe, and the reaper carries on alone.
    }
  }

  private static String script() throws IOException {
    try (InputStream script = requireNonNull(Reaper.class.getResourceAsStream("reaper.sh"))) {
      return new String(script.readAllBytes(), UTF_8);
    }
  }
}
