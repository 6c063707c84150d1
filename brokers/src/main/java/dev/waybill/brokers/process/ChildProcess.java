package dev.waybill.brokers.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running program, together with every process that it starts. Any thread may call any method.
 */
public final class ChildProcess implements AutoCloseable {
  /** The exit status of a process that died of SIGKILL. */
  public static final int KILLED = 128 + 9;

  private static final Duration SIGNAL_TIMEOUT = Duration.ofSeconds(30);

  private final Process process;
  private final Reaper reaper;
  private final BufferedWriter input;
  private final CompletableFuture<Integer> ended = new CompletableFuture<>();
  private final CompletableFuture<Boolean> outputRead = new CompletableFuture<>();

  ChildProcess(Process process, Reaper reaper, @Nullable Consumer<String> lines) {
    this.process = process;
    this.reaper = reaper;
    this.input = process.outputWriter(UTF_8);
    inBackground("exit", this::watchExit);
    if (lines == null) {
      outputRead.complete(true);
    } else {
      inBackground("output", () -> readOutput(lines));
    }
  }

  public long pid() {
    return process.pid();
  }

  public boolean alive() {
    return process.isAlive();
  }

  /** Writes a line to standard input. Returns false if the child no longer reads it. */
  public synchronized boolean send(String line) {
    try {
      input.write(line + "\n");
      input.flush();
      return true;
    } catch (IOException gone) {
      return false;
    }
  }

  /** Ends standard input. */
  public synchronized void closeInput() {
    try {
      input.close();
    } catch (IOException gone) {
      // A dead child's input has ended already.
    }
  }

  /** Completes with the exit status, once the listener has had the last line of output. */
  public CompletableFuture<Integer> onExit() {
    return ended.thenCombine(outputRead, (status, unused) -> status);
  }

  /** Waits for {@link #onExit}. Empty if the time ran out. */
  public OptionalInt awaitExit(Duration timeout) {
    CompletableFuture<Integer> exit = onExit();
    return Patience.within(timeout, exit::isDone)
        ? OptionalInt.of(exit.join())
        : OptionalInt.empty();
  }

  /** Sends SIGTERM, and does not wait. */
  public void terminate() {
    signal("TERM");
  }

  /**
   * Sends SIGKILL and returns the exit status, which is {@link #KILLED} unless the child had ended
   * already.
   */
  public int kill() {
    if (alive()) {
      // Some may have left the group. They can be found only while their parents live.
      List<ProcessHandle> descendants = process.descendants().toList();
      signal("KILL");
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
    return ended.join();
  }

  /**
   * Sends SIGSTOP, waits until the kernel shows every thread stopped, and returns that evidence.
   */
  public String freeze() {
    signal("STOP");
    awaitState(
        "stop",
        () ->
            alive()
                && Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .allMatch(ProcessState::stopped));
    return "SIGSTOP: the kernel shows process " + pid() + " stopped";
  }

  /**
   * Sends SIGCONT, waits until the kernel no longer shows the child stopped, and returns that
   * evidence.
   */
  public String thaw() {
    signal("CONT");
    awaitState("continue", () -> !alive() || !ProcessState.stopped(process.toHandle()));
    return "SIGCONT: process " + pid() + " is no longer stopped";
  }

  @Override
  public void close() {
    kill();
  }

  private void signal(String name) {
    if (alive()) {
      reaper.signal(name, pid());
    }
  }

  private void awaitState(String verb, BooleanSupplier reached) {
    Patience.within(SIGNAL_TIMEOUT, () -> !alive() || reached.getAsBoolean());
    if (!reached.getAsBoolean()) {
      throw new IllegalStateException(
          "Process %s did not %s%s."
              .formatted(
                  pid(), verb, alive() ? "" : ": it had ended with status " + process.exitValue()));
    }
  }

  private void watchExit() {
    try {
      int status = process.waitFor();
      reaper.forget(pid());
      ended.complete(status);
    } catch (InterruptedException e) {
      ended.completeExceptionally(e);
    }
  }

  private void readOutput(Consumer<String> lines) {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      output.lines().forEach(lines);
    } catch (IOException | RuntimeException e) {
      outputRead.completeExceptionally(e);
    } finally {
      outputRead.complete(true);
    }
  }

  private void inBackground(String job, Runnable task) {
    Thread thread = new Thread(task, "waybill-child-" + pid() + "-" + job);
    thread.setDaemon(true);
    thread.start();
  }
}
