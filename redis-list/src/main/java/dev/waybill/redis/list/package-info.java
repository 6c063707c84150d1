/**
 * The adapter for {@code redis-list://}.
 *
 * <p>Applications reach it through {@link dev.waybill.transport.Transports}. {@link
 * dev.waybill.redis.list.ListKeys} is for tools that must find every message of a List.
 */
@NullMarked
package dev.waybill.redis.list;

import org.jspecify.annotations.NullMarked;
