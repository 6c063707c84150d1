/**
 * Turns a request into cells with every value settled, so that bad input is refused before any
 * broker starts.
 */
@NullMarked
package dev.waybill.scenarios.plan;

import org.jspecify.annotations.NullMarked;
