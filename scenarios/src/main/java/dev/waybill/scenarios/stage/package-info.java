/**
 * What steps act on while a cell runs: its workload, its consumers and its faults. What is tallied
 * here only steers the run; every count comes from the history.
 */
@NullMarked
package dev.waybill.scenarios.stage;

import org.jspecify.annotations.NullMarked;
