package dev.waybill.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * What Ctrl-C or SIGTERM does. While one of these is open, the signal runs its action and the exit
 * waits for the command to end. With none open, the process ends at once.
 */
final class OnInterrupt implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final CountDownLatch COMMAND_ENDED = new CountDownLatch(1);
  private static final List<OnInterrupt> OPEN = new ArrayList<>();

  private final Runnable action;
  private final boolean awaitsCommand;

  /**
   * The action makes the command end soon, and may run twice. If the signal has come, it runs now.
   */
  OnInterrupt(Runnable action) {
    this(action, true);
  }

  private OnInterrupt(Runnable action, boolean awaitsCommand) {
    this.action = action;
    this.awaitsCommand = awaitsCommand;
    synchronized (OPEN) {
      OPEN.add(this);
    }
    if (signalled()) {
      action.run();
    }
  }

  /** For short work that must not be left half done, such as replacing a report. */
  static OnInterrupt finishFirst() {
    return new OnInterrupt(() -> {});
  }

  /** For a command that may be blocked on its input for good: only the action is waited for. */
  static OnInterrupt exitAfter(Runnable action) {
    return new OnInterrupt(action, false);
  }

  /** Begins to heed the signals. The process calls this once, and then {@link #commandEnded}. */
  static void watch(PrintWriter err) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> respond(err)));
  }

  /** Asks the JVM. A flag would lag behind the other hook, which kills the local brokers. */
  static boolean signalled() {
    try {
      Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
      return false;
    } catch (IllegalStateException shuttingDown) {
      return true;
    }
  }

  static void commandEnded() {
    COMMAND_ENDED.countDown();
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      OPEN.remove(this);
    }
  }

  private static void respond(PrintWriter err) {

    if (COMMAND_ENDED.getCount() == 0) {
      return;
    }
    boolean awaited;
    // Under the lock, so that no action runs after its close.
    synchronized (OPEN) {
      OPEN.forEach(each -> each.action.run());
      awaited = OPEN.stream().anyMatch(each -> each.awaitsCommand);
    }
    if (!awaited) {
      err.println("Interrupted.");
    } else if (!commandEndsInTime()) {
      err.println("Interrupted. The command had not ended after " + PATIENCE.toSeconds() + " s.");
    }
  }

  private static boolean commandEndsInTime() {
    try {
      return COMMAND_ENDED.await(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
