/**
 * A real Redis or Kafka server as the harness sees it, wherever it runs.
 *
 * <p>A {@link dev.waybill.brokers.BrokerSource} hands them out. Nothing here knows a transport or a
 * scenario.
 */
@NullMarked
package dev.waybill.brokers;

import org.jspecify.annotations.NullMarked;
