/**
 * Steps that move a cell from Redis Streams to Kafka and back, so that the one checker judges both
 * brokers together.
 */
@NullMarked
package dev.waybill.scenarios.migration;

import org.jspecify.annotations.NullMarked;
