package dev.waybill.cli;

/** What the process tells a script. */
final class ExitCode {
  static final int AS_EXPECTED = 0;
  static final int VIOLATED = 1;
  static final int BAD_INPUT = 2;
  static final int INCONCLUSIVE = 3;

  private ExitCode() {}
}
