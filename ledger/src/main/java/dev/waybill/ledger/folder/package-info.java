/**
 * The folder that a run writes: where each file goes, and which files are Waybill's to replace.
 *
 * <p>Nothing here knows what a report says.
 */
@NullMarked
package dev.waybill.ledger.folder;

import org.jspecify.annotations.NullMarked;
