package dev.waybill.cli;

import dev.waybill.ledger.folder.SavedHistory;
import dev.waybill.ledger.history.JsonLinesWriter;
import dev.waybill.ledger.history.RecordedHistory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Print one cell's history as JSON Lines.")
final class HistoryCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "DIR", description = "A folder that 'waybill run' wrote.")
  private Path folder;

  @Parameters(index = "1", paramLabel = "SCENARIO", description = "The cell's scenario.")
  private String scenario;

  @Parameters(index = "2", paramLabel = "PROFILE", description = "The cell's profile.")
  private String profile;

  @Option(names = "--repeat", paramLabel = "N", description = "Which run of the cell. Default: 1.")
  private int repeat = 1;

  @Override
  public Integer call() throws IOException {
    Optional<RecordedHistory> history = SavedHistory.of(folder, scenario, profile, repeat);
    if (history.isPresent()) {
      JsonLinesWriter.write(history.get(), StandardOutput.STREAM);
    }
    return ExitCode.AS_EXPECTED;
  }
}
