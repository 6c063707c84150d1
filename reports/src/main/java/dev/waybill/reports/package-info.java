/**
 * Turns saved results into reports for terminals, pull requests, CI servers and browsers.
 *
 * <p>A report is a function of results: nothing here needs a broker or reads a history.
 */
@NullMarked
package dev.waybill.reports;

import org.jspecify.annotations.NullMarked;
