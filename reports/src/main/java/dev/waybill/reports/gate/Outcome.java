package dev.waybill.reports.gate;

/** How a judgement ended, from best to worst. */
public enum Outcome {
  PASSED,
  /** Nothing was violated, but something that was asked for was not shown. */
  INCONCLUSIVE,
  VIOLATED
}
