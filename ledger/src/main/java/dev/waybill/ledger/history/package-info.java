/**
 * What happened in a cell, event by event: recording it, reading it back in order, and JSON Lines.
 *
 * <p>Nothing here counts or judges.
 */
@NullMarked
package dev.waybill.ledger.history;

import org.jspecify.annotations.NullMarked;
