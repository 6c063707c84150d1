package dev.waybill.scenarios.stage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class CellLogTest {
  @Test
  void lastErrorIsWhatTheProcessWroteAndNotWhatTheHarnessDid(@TempDir Path folder)
      throws IOException {
    CellLog log = new CellLog(folder);
    assertThat(log.lastError()).isEmpty();

    Files.writeString(log.path(), "noise\n".repeat(50_000) + "ModuleNotFoundError: redis\r\n\n");
    log.write("worker-1: starting");

    assertThat(log.lastError()).isEqualTo("ModuleNotFoundError: redis");
  }
}
