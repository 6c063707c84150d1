package dev.waybill.brokers.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChildProcessTest {
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

  @Test
  void linesGoBothWaysAndErrorsGoToTheLog(@TempDir Path folder) {
    Path log = folder.resolve("a b.log");
    try (ChildProcess child =
        Command.shell("read -r word; echo \"$GREETING $word\"; echo oops >&2; exit 3")
            .environment("GREETING", "hello")
            .log(log)
            .onLine(lines::add)
            .start()) {
      child.send("you");

      assertThat(child.onExit().join()).isEqualTo(3);
      assertThat(lines).containsExactly("hello you");
      assertThat(log).hasContent("oops");
      assertThat(child.send("too late")).isFalse();
    }
  }

  @Test
  void killTakesTheWholeTreeEvenWhenFrozen() throws InterruptedException {
    try (ChildProcess child =
        Command.shell("(sleep 600 & echo $!); sleep 600 & echo $!; wait")
            .onLine(lines::add)
            .start()) {
      List<String> family = List.of(lines.take(), lines.take());
      child.freeze();

      assertThat(child.kill()).isEqualTo(ChildProcess.KILLED);
      await().until(() -> family.stream().noneMatch(ChildProcessTest::runs));
    }
  }

  @Test
  void frozenChildAnswersOnlyAfterTheThaw() throws InterruptedException {
    try (ChildProcess child = Command.of(List.of("cat")).onLine(lines::add).start()) {
      child.freeze();
      child.send("echo");
      assertThat(lines.poll(100, TimeUnit.MILLISECONDS)).isNull();

      child.thaw();
      assertThat(lines.take()).isEqualTo("echo");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "TERM"})
  void nothingOutlivesTheHarness(String signal, @TempDir Path temporary) throws Exception {
    String classPath = System.getProperty("java.class.path");
    List<String> options = List.of("-Djava.io.tmpdir=" + temporary);
    try (ChildProcess harness =
        Command.java(options, classPath, Harness.class.getName(), List.of())
            .onLine(lines::add)
            .start()) {
      String frozenChild = lines.take();
      assertThat(temporary).isNotEmptyDirectory();

      Reaper.get().signal(signal, harness.pid());

      await().until(() -> !runs(frozenChild));
      await().untilAsserted(() -> assertThat(temporary).isEmptyDirectory());
    }
  }

  @Test
  void reservedPortIsNotGivenOutAgain() {
    List<Port> ports = Stream.generate(Port::reserve).limit(600).toList();
    ports.forEach(Port::close);

    assertThat(ports).extracting(Port::number).doesNotHaveDuplicates();
  }

  /** A zombie has no command. Where the first process reaps nothing, it stays for good. */
  private static boolean runs(String pid) {
    return ProcessHandle.of(Long.parseLong(pid))
        .flatMap(process -> process.info().command())
        .isPresent();
  }

  static final class Harness {
    public static void main(String[] arguments) {
      Scratch.create("data").write("file", "text");
      ChildProcess child = Command.shell("trap '' HUP TERM; sleep 600").start();
      child.freeze();
      System.out.println(child.pid());
      child.onExit().join();
    }

    private Harness() {}
  }

  @Test
  void outputOfBothStreamsComesThroughAPipe() throws IOException {
    Command command = Command.shell("test -p /dev/stdout && echo out && echo err >&2");

    assertThat(command.output(Duration.ofMinutes(1))).isEqualTo("out\nerr");
  }
}
