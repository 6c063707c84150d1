/** Runs planned cells side by side, and turns each into its result. */
@NullMarked
package dev.waybill.scenarios.run;

import org.jspecify.annotations.NullMarked;
