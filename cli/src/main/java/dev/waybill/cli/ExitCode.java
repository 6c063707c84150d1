package dev.waybill.cli;

import dev.waybill.reports.gate.Judgement;

/** What the process tells a script. */
final class ExitCode {
  static final int AS_EXPECTED = 0;
  static final int VIOLATED = 1;
  static final int BAD_INPUT = 2;
  static final int INCONCLUSIVE = 3;

  private ExitCode() {}

  static int of(Judgement judgement) {
    return switch (judgement.outcome()) {
      case PASSED -> AS_EXPECTED;
      case VIOLATED -> VIOLATED;
      case INCONCLUSIVE -> INCONCLUSIVE;
    };
  }
}
