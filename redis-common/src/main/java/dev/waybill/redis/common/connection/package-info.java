/**
 * Reaches a Redis server, alone, under Sentinel or in a cluster, and exchanges commands with it.
 *
 * <p>Nothing here knows about messages, and nothing here sends a command twice. Start at {@link
 * dev.waybill.redis.common.connection.RedisServer}.
 */
@NullMarked
package dev.waybill.redis.common.connection;

import org.jspecify.annotations.NullMarked;
