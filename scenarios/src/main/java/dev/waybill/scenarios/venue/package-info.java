/** Gives each cell its servers and proxies, and says when the environment cannot. */
@NullMarked
package dev.waybill.scenarios.venue;

import org.jspecify.annotations.NullMarked;
