package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing outlives the harness, however it ends. */
final class LeftoversTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noChildIsLeftEvenIfOneIsFrozen(boolean sigkill) throws Exception {
    Files.writeString(
        folder.resolve("suite.yaml"),
        """
            profiles: [streams]
            scenarios:
              frozen:
                steps: [start-consumer, freeze-consumer, {wait: {for: 5m}}]
            """);
    Process harness =
        Shell.of(folder, "exec $WAYBILL run suite.yaml --out report")
            .redirectOutput(folder.resolve("output").toFile())
            .start();
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> harness.descendants().anyMatch(child -> state(child).equals("T")));
      List<ProcessHandle> children = harness.descendants().toList();

      if (sigkill) {
        harness.destroyForcibly();
      } else {
        harness.destroy();
      }

      harness.waitFor();
      awaitEnd(children);
      assertThat(folder.resolve("report/report.json")).doesNotExist();
    } finally {
      harness.destroyForcibly();
    }
  }

  static void awaitEnd(List<ProcessHandle> children) {
    assertThat(children).hasSizeGreaterThan(1);
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () ->
                children.stream()
                    .map(LeftoversTest::state)
                    .allMatch(Set.of("gone", "Z")::contains));
  }

  private static String state(ProcessHandle process) {
    try {
      String stat = Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"));
      return stat.substring(stat.lastIndexOf(')') + 2).substring(0, 1);
    } catch (IOException e) {
      return "gone";
    }
  }
}
