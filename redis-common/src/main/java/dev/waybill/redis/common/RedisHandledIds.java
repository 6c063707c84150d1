package dev.waybill.redis.common;

import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Script;
import dev.waybill.transport.HandledIds;
import java.time.Duration;
import java.util.List;

/**
 * Keeps the ids that a group has handled in Redis, one expiring key each, for an {@link
 * dev.waybill.transport.IdempotentHandler} on any transport.
 *
 * <p>An id is stored after its handler returns. A crash between the two still repeats that message,
 * and so does a redelivery that comes after the retention or after Redis has lost the key.
 */
public final class RedisHandledIds implements HandledIds, AutoCloseable {
  private static final Script REMEMBER = Script.load(RedisHandledIds.class, "remember.lua");

  private final RedisServer server;
  private final String prefix;
  private final long retentionMillis;

  private RedisHandledIds(RedisServer server, String prefix, long retentionMillis) {
    this.server = server;
    this.prefix = prefix;
    this.retentionMillis = retentionMillis;
  }

  /**
   * Connects.
   *
   * @param url a {@code redis://} URL, or that of any Redis adapter
   * @param retention how long an id is kept, which must outlast the latest redelivery
   */
  public static RedisHandledIds open(String url, String topic, String group, Duration retention) {
    if (retention.toMillis() < 1) {
      throw new IllegalArgumentException(
          "The retention of handled ids is " + retention + ". Give 1ms or more.");
    }
    // The length keeps group a:b with id c apart from group a with id b:c.
    String prefix = TopicKeys.prefix(topic) + "handled:" + group.length() + ":" + group + ":";
    return new RedisHandledIds(RedisServer.open(url), prefix, retention.toMillis());
  }

  @Override
  public boolean contains(String id) {
    String key = prefix + id;
    return server.call(key, "EXISTS", key).number() == 1;
  }

  @Override
  public void add(String id) {
    String key = prefix + id;
    server.call(key, REMEMBER.with(List.of(key), retentionMillis));
  }

  @Override
  public void close() {
    server.close();
  }
}
