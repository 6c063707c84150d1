/** Compares what the checker found with what a scenario expects. Nothing here touches a broker. */
@NullMarked
package dev.waybill.scenarios.judge;

import org.jspecify.annotations.NullMarked;
