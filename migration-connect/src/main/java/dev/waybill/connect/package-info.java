/**
 * Runs the reader and the mapping of {@code migrate run} in Kafka Connect, which keeps the
 * positions.
 */
@NullMarked
package dev.waybill.connect;

import org.jspecify.annotations.NullMarked;
