/**
 * What Waybill writes into Redis, for adapters and for tools that read the same data: the envelope
 * and the names of the keys that it keeps beside a topic.
 */
@NullMarked
package dev.waybill.redis.common;

import org.jspecify.annotations.NullMarked;
