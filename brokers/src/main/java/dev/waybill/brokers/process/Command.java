package dev.waybill.brokers.process;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Describes a child process. It can be started any number of times. */
public final class Command {
  /** Cuts the CPU time of a JVM's start by two thirds, at the cost of its peak speed. */
  public static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

  // The child becomes the program only after the reaper knows it. If this JVM dies first, the read
  // fails.
  private static final String GATE = "echo && read -r go && exec \"$@\"";
  private static final String GATE_WITHOUT_OUTPUT = GATE + " >&2";

  private final List<String> words;
  private final Map<String, String> environment = new HashMap<>();
  private @Nullable Path log;
  private @Nullable Consumer<String> lines;

  private Command(List<String> words) {
    this.words = new ArrayList<>(words);
  }

  /** A program and its arguments, which no shell interprets. */
  public static Command of(List<String> words) {
    return new Command(words);
  }

  /** A command line for {@code sh -c}. Signals reach every process that it starts. */
  public static Command shell(String line) {
    return of(List.of("sh", "-c", line));
  }

  /** A short-lived JVM on this JVM's class path. */
  public static Command java(Class<?> main, String... arguments) {
    return java(
        QUICK_START, System.getProperty("java.class.path"), main.getName(), List.of(arguments));
  }

  /** A JVM of the same installation as this one. Only the program writes to its standard output. */
  public static Command java(
      List<String> options, String classPath, String main, List<String> arguments) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // With performance data on, each killed JVM would leave a file behind.
    words.addAll(
        List.of(
            "-XX:-UsePerfData",
            "-Xlog:disable",
            "-XX:+DisplayVMOutputToStderr",
            "--enable-native-access=ALL-UNNAMED",
            "-Dsun.misc.unsafe.memory.access=allow",
            "-Djava.io.tmpdir=" + Reaper.get().scratch()));
    words.addAll(options);
    words.add(main);
    words.addAll(arguments);
    return of(words).environment("CLASSPATH", classPath);
  }

  /** Looks for a program on PATH. */
  public static Optional<Path> find(String program) {
    return Pattern.compile(File.pathSeparator)
        .splitAsStream(System.getenv().getOrDefault("PATH", ""))
        .map(folder -> Path.of(folder, program).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Has another program, such as {@code nice}, run this one. */
  public Command through(List<String> wrapper) {
    words.addAll(0, wrapper);
    return this;
  }

  /** Adds to the inherited environment. Secrets go here: anyone can read a command line. */
  public Command environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Appends standard error to a file, and standard output too unless {@link #onLine} takes it. */
  public Command log(Path file) {
    log = file;
    return this;
  }

  /**
   * Passes each line of standard output, in order, to a listener on a thread of the child's own.
   */
  public Command onLine(Consumer<String> listener) {
    lines = listener;
    return this;
  }

  public ChildProcess start() {
    Reaper reaper = Reaper.get();
    List<String> gated =
        new ArrayList<>(List.of("sh", "-c", lines == null ? GATE_WITHOUT_OUTPUT : GATE, "waybill"));
    gated.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(Reaper.inOwnSession(gated));
    builder.environment().putAll(environment);
    builder.redirectError(log == null ? Redirect.DISCARD : Redirect.appendTo(log.toFile()));
    try {
      Process process = builder.start();
      // The empty line says that the group exists, so no later signal can miss it.
      if (process.getInputStream().read() < 0 || !reaper.watch(process.pid())) {
        process.destroyForcibly();
        throw new IOException("it or this JVM ended first");
      }
      ChildProcess child = new ChildProcess(process, reaper, lines);
      child.send("");
      return child;
    } catch (IOException e) {
      throw new UncheckedIOException("Could not start " + words.get(0) + ": " + e.getMessage(), e);
    }
  }

  /**
   * Runs the command to its end, with no input, and returns all that it printed.
   *
   * @throws IOException if it fails or takes too long; the message holds what it printed
   */
  public String output(Duration timeout) throws IOException {
    // Through a pipe: on a full disk, a file would hold nothing and the program would get the
    // blame.

    Queue<String> heard = new ConcurrentLinkedQueue<>();
    Command piped =
        of(words).through(List.of("sh", "-c", "exec \"$@\" 2>&1", "waybill")).onLine(heard::add);
    piped.environment.putAll(environment);
    try (ChildProcess child = piped.start()) {
      child.closeInput();
      OptionalInt status = child.awaitExit(timeout);
      String text = String.join("\n", heard).strip();
      if (status.isEmpty()) {
        throw new IOException(
            "%s did not end within %s s".formatted(words.get(0), timeout.toSeconds()));
      }
      if (status.getAsInt() != 0) {
        throw new IOException(
            "%s ended with status %s: %s".formatted(words.get(0), status.getAsInt(), text));
      }
      return text;
    }
  }
}
