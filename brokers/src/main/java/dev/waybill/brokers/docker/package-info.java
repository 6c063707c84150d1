/** Redis and Kafka in containers, through Testcontainers. */
@NullMarked
package dev.waybill.brokers.docker;

import org.jspecify.annotations.NullMarked;
