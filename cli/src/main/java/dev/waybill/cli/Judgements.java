package dev.waybill.cli;

import dev.waybill.reports.gate.Judgement;

/** Turns a judgement into what a script sees. */
final class Judgements {
  private Judgements() {}

  static int exitCode(Judgement judgement) {
    return switch (judgement.outcome()) {
      case PASSED -> ExitCode.AS_EXPECTED;
      case VIOLATED -> ExitCode.VIOLATED;
      case INCONCLUSIVE -> ExitCode.INCONCLUSIVE;
    };
  }
}
