/** Redis and Kafka as child processes on loopback, singly and in replicated topologies. */
@NullMarked
package dev.waybill.brokers.local;

import org.jspecify.annotations.NullMarked;
