package dev.waybill.scenarios.run;

import dev.waybill.ledger.results.Cell;
import dev.waybill.scenarios.model.CellPlan;
import java.time.Duration;

/** Hears how a run is going. Calls come from many threads. */
public interface Progress {
  Progress SILENT = new Progress() {};

  default void started(CellPlan plan) {}

  default void finished(CellPlan plan, Cell cell, Duration took) {}
}
