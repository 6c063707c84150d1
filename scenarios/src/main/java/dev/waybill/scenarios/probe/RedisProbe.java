package dev.waybill.scenarios.probe;

import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.transport.spi.TransportUrl;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What holds for any transport on Redis: its keys have the topic's name in them. */
class RedisProbe implements Probe {
  static final int PAGE = 500;

  final RedisServer redis;
  final String topic;

  RedisProbe(TransportUrl url, String topic) {
    this.redis = RedisServer.open(url);
    this.topic = topic;
  }

  /** Every key with the topic's name in it. The words narrow the SCAN. */
  final Set<String> keys(String... words) {
    String pattern = "*" + topic.replaceAll("[*?\\[\\]\\\\]", "\\\\$0") + "*";
    Set<String> keys = new LinkedHashSet<>();
    String cursor = "0";
    do {
      Reply page =
          redis.call(topic, "SCAN", cursor, "MATCH", pattern, "COUNT", 5000, List.of(words));
      page.at(1).elements().forEach(key -> keys.add(key.text()));
      cursor = page.at(0).text();
    } while (!cursor.equals("0"));
    return keys;
  }

  @Override
  public Optional<String> describe() {
    return Optional.empty();
  }

  /**
   * The bulk goes at once. {@link RedisLeftovers} looks for the rest, which takes a scan of every
   * key.
   */
  @Override
  public void cleanUp(Collection<String> groups) {
    unlink(List.of(topic));
  }

  final void unlink(Collection<String> keys) {
    keys.forEach(key -> redis.call(key, "UNLINK", key));
  }

  @Override
  public final void close() {
    redis.close();
  }
}
