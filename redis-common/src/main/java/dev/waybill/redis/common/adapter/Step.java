package dev.waybill.redis.common.adapter;

import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import java.util.function.Consumer;

/**
 * One round trip of a {@link Feed}.
 *
 * @param then runs on the receiver's thread. If it throws a {@code TransportException}, as asking
 *     for a reply that never came does, the feed reconnects and joins again
 */
public record Step(Request request, Consumer<Replies> then) {}
