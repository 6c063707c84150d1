/**
 * The adapter for {@code redis-pubsub://}, which applications reach through {@link
 * dev.waybill.transport.Transports}.
 */
@NullMarked
package dev.waybill.redis.pubsub;

import org.jspecify.annotations.NullMarked;
