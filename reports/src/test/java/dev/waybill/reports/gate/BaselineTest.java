package dev.waybill.reports.gate;

import static dev.waybill.reports.Samples.cell;
import static dev.waybill.reports.Samples.clean;
import static dev.waybill.reports.Samples.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.Expectation;
import dev.waybill.ledger.results.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
  private static final List<Expectation> MAY_DUPLICATE =
      List.of(new Expectation(Anomaly.DUPLICATES, Expectation.Rule.ALLOWED, "why"));
  private static final String VERSION_ONE =
      """
      {
        "format": 1,
        "guarantees": {
          "baseline": {
            "p": "clean"
          },
          "cut": {
            "p": "lost, maybe duplicates",
            "q": "not applicable"
          }
        }
      }
      """;

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("baseline.json");
  }

  private Judgement judge(boolean update, CellBuilder... cells) {
    return Gate.of(List.of(), List.of(), file(), update).demands(results(cells));
  }

  @Test
  void versionOneIsPinnedAndUpdatesKeepOtherCells() {
    judge(
        true,
        clean("cut", "q").verdict(Verdict.NOT_APPLICABLE, "why"),
        cell("cut", "p", 7, 0, 0).expectations(MAY_DUPLICATE));
    judge(true, clean("baseline", "p"));

    assertThat(file()).hasContent(VERSION_ONE);
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void otherCountsAndOtherLuckAreNoChange() throws IOException {
    Files.writeString(
        file(),
        "\ufeff"
            + VERSION_ONE
                .replace("lost, maybe duplicates", "maybe duplicates,lost")
                .replace("\n", "\r\n"));

    Judgement judgement = judge(false, cell("cut", "p", 300, 12, 0).expectations(MAY_DUPLICATE));

    assertThat(judgement.outcome()).isEqualTo(Outcome.PASSED);
    assertThat(judgement.text()).contains("unchanged in 1 cell. Not checked by this run: 2 cells.");
  }

  @Test
  void changedOrUnlistedGuaranteeFailsWithTheDifference() throws IOException {
    Files.writeString(file(), VERSION_ONE);

    Judgement judgement = judge(false, cell("baseline", "p", 4, 0, 0), clean("baseline", "q"));

    assertThat(judgement.outcome()).isEqualTo(Outcome.VIOLATED);
    assertThat(judgement.text())
        .contains(
            "baseline on p: was 'clean', now 'lost' (observed: lost 4 of 1,000)",
            "baseline on q: was not listed, now 'clean'");
  }

  @Test
  void usersCodeThatStopsBeingIdempotentIsAChange() {
    List<Expectation> upToCode =
        List.of(new Expectation(Anomaly.DUPLICATES, Expectation.Rule.ALLOWED, "why", true));
    judge(true, clean("crash", "p").expectations(upToCode));

    assertThat(judge(false, cell("crash", "p", 0, 1, 0).expectations(upToCode)).text())
        .contains("was 'clean', now 'duplicates'");
  }

  @Test
  void cellsThatWentWrongNeverEnterTheBaseline() throws IOException {
    Files.writeString(file(), VERSION_ONE);

    judge(
        true,
        cell("baseline", "p", 4, 0, 0).verdict(Verdict.VIOLATED, "why"),
        clean("cut", "p").verdict(Verdict.INCONCLUSIVE, "why"));

    assertThat(file()).hasContent(VERSION_ONE);
  }

  @Test
  void unusableFileIsRefusedBeforeTheRunAndNeverOverwritten() throws IOException {
    assertThatThrownBy(() -> Gate.of(List.of(), List.of(), file(), false))
        .hasMessageContaining("Add --update-baseline");
    assertThatThrownBy(() -> Gate.of(List.of(), List.of(), file().resolve("below"), true))
        .hasMessageContaining("not a writable folder");
    for (String content :
        List.of(
            "<project/>",
            "{\"format\": 1, \"cells\": []}",
            VERSION_ONE.replace("clean", "fine"),
            VERSION_ONE.replace(": 1", ": 2"))) {
      Files.writeString(file(), content);
      assertThatThrownBy(() -> Gate.of(List.of(), List.of(), file(), true))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageStartingWith(file().toString());
    }
  }
}
