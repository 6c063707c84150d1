package dev.waybill.scenarios;

import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Results;
import dev.waybill.scenarios.catalogue.Catalogue;
import dev.waybill.scenarios.junit.CellAssert;
import dev.waybill.scenarios.junit.Scenarios;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Ways to run and read a suite that the tests share. */
final class Runs {
  static final String[] SIX = Catalogue.CORE_PROFILES.toArray(String[]::new);

  private Runs() {}

  static Path write(Path folder, String yaml) {
    try {
      return Files.writeString(folder.resolve("suite.yaml"), yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Results suite(Path folder, String yaml) {
    return Scenarios.in(write(folder, yaml)).reportTo(folder.resolve("report")).run();
  }

  static Cell cell(Results results, String scenario, String profile) {
    return results.cells(scenario, profile).get(0);
  }

  static CellAssert passed(Results results, String scenario, String profile) {
    return CellAssert.assertThat(cell(results, scenario, profile)).isAsExpected();
  }
}
