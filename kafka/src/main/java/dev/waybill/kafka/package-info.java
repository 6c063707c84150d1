/**
 * The {@code kafka://} adapter: plain records, committed after handling.
 *
 * <p>Applications reach it through {@code Transports.open}. {@link
 * dev.waybill.kafka.ClientProperties} and {@link dev.waybill.kafka.KafkaConnection} are for tools
 * that need Kafka's own clients on the same URL.
 */
@NullMarked
package dev.waybill.kafka;

import org.jspecify.annotations.NullMarked;
