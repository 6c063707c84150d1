/**
 * Turns a history into counts of loss, duplicates and reordering, and into measures of time.
 *
 * <p>Nothing here opens a socket or reads a clock. Whether a count is acceptable is the scenario's
 * call.
 */
@NullMarked
package dev.waybill.ledger.check;

import org.jspecify.annotations.NullMarked;
