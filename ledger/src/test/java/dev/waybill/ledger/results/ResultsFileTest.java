package dev.waybill.ledger.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsFileTest {
  private static final String SMALLEST =
      """
      {"format": 1, "seed": 7, "environment": {"redis": "7.0.15"}, "addedLater": true,
       "cells": [{"scenario": "subscriber-gone", "profile": "pubsub", "verdict": "as-expected",
         "sent": {"confirmed": 3400, "rejected": 1, "unknown": 2},
         "lost": 3000, "duplicates": 3, "reordered": 4, "unexpected": 5, "deadLettered": 6,
         "fault": {"fired": true, "seconds": 30.02, "evidence": ["gone"]}}]}
      """;

  @TempDir Path folder;

  private Results read(String json) throws IOException {
    Files.writeString(folder.resolve("report.json"), json);
    return ResultsFile.read(folder);
  }

  @Test
  void onlyTheDocumentedCoreIsNeeded() throws IOException {
    Results results = read("\ufeff" + SMALLEST.replace("\n", "\r\n"));

    assertThat(results.seed()).isEqualTo(7);
    assertThat(results.cells())
        .containsExactly(
            Cell.builder("subscriber-gone", "pubsub")
                .asExpected()
                .counts(new Counts(new Sent(3400, 1, 2), 3000, 3, 4, 5, 6))
                .fault(new FaultProof(true, 30.02, List.of("gone")))
                .build());
  }

  @Test
  void missingCountIsNeverTakenForZero() {
    assertThatThrownBy(() -> read(SMALLEST.replace("\"lost\": 3000,", "")))
        .hasMessageContaining("/cells/0/lost is missing");
    assertThatThrownBy(() -> read(SMALLEST.replace("[\"gone\"]", "[null]")))
        .hasMessageContaining("/cells/0/fault/evidence/0 is missing");
  }

  @Test
  void whatIsNoReportOfThisFormatIsRefused() {
    assertThatThrownBy(() -> ResultsFile.read(folder)).hasMessageStartingWith("There is no");
    assertThatThrownBy(() -> read(SMALLEST.replace("\"format\": 1", "\"format\": 2")))
        .hasMessageContaining("has format 2");
    for (String broken :
        List.of(
            "",
            "[]",
            "{\"format\": 1}",
            "{\"format\": 1, \"cells\": [7]}",
            SMALLEST.substring(0, 90),
            SMALLEST.replace("as-expected", "fine"))) {
      assertThatThrownBy(() -> read(broken))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("not a valid Waybill report");
    }
  }
}
