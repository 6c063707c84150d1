package dev.waybill.brokers.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Asks the kernel whether a process is stopped. */
final class ProcessState {
  private static final Path PROC = Path.of("/proc");
  // A thread in uninterruptible sleep (D) stops before it runs any more of the program.
  private static final String NOT_RUNNING = "TtZXD";

  private ProcessState() {}

  static boolean stopped(ProcessHandle process) {
    try {
      String states =
          Files.isDirectory(PROC) ? threadStates(process.pid()) : stateFromPs(process.pid());
      return states.chars().allMatch(state -> NOT_RUNNING.indexOf(state) >= 0);
    } catch (IOException | UncheckedIOException endedMeanwhile) {
      return false;
    }
  }

  private static String threadStates(long pid) throws IOException {
    StringBuilder states = new StringBuilder();
    try (Stream<Path> threads = Files.list(PROC.resolve(pid + "/task"))) {
      for (Path thread : threads.toList()) {
        String stat = Files.readString(thread.resolve("stat"), ISO_8859_1);
        states.append(stat.charAt(stat.lastIndexOf(')') + 2));
      }
    }
    return states.toString();
  }

  private static String stateFromPs(long pid) throws IOException {
    return Command.of(List.of("ps", "-o", "stat=", "-p", Long.toString(pid)))
        .output(Duration.ofSeconds(10))
        .substring(0, 1);
  }
}
