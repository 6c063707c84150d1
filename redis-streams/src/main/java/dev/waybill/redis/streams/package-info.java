/**
 * The adapter for {@code redis-streams://}.
 *
 * <p>Applications reach it through {@link dev.waybill.transport.Transports}. The public types are
 * for tools that read or write the same streams: ids, entries and the names of keys.
 */
@NullMarked
package dev.waybill.redis.streams;

import org.jspecify.annotations.NullMarked;
