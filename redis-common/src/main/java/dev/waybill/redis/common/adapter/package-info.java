/**
 * The parts from which the Redis adapters are built. Applications have no use for them.
 *
 * <p>An adapter says which commands store a batch ({@link
 * dev.waybill.redis.common.adapter.Destination}) and which read and settle one ({@link
 * dev.waybill.redis.common.adapter.Feed}). Batching, outcomes, reconnecting and the account of what
 * is held are written once, here.
 */
@NullMarked
package dev.waybill.redis.common.adapter;

import org.jspecify.annotations.NullMarked;
