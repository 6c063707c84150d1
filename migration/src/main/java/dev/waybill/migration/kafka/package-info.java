/** A Kafka topic as a target and as a source, and the state that a migration keeps beside it. */
@NullMarked
package dev.waybill.migration.kafka;

import org.jspecify.annotations.NullMarked;
