/** Compact storage that the history and the checker share. Not for use outside this module. */
@NullMarked
package dev.waybill.ledger.packed;

import org.jspecify.annotations.NullMarked;
