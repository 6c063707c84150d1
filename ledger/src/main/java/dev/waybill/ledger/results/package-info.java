/**
 * What a run found, as plain values: the content of {@code report.json}.
 *
 * <p>Reports are functions of these records alone, so they can be made again with no broker.
 */
@NullMarked
package dev.waybill.ledger.results;

import org.jspecify.annotations.NullMarked;
