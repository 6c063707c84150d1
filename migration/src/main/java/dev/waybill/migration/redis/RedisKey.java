package dev.waybill.migration.redis;

import dev.waybill.migration.mapping.Origin;
import dev.waybill.redis.common.TopicKeys;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.redis.streams.EntryId;
import dev.waybill.redis.streams.StreamEntry;
import dev.waybill.transport.spi.TransportUrl;
import java.util.concurrent.CompletableFuture;

/**
 * A stream, a List or a channel on a server.
 *
 * @param name what its copies call it
 */
public record RedisKey(RedisServer server, String key, String name) {
  public static RedisKey of(RedisServer server, TransportUrl url, String key) {
    return new RedisKey(server, key, Origin.nameOf(url, key));
  }

  /**
   * Whether the key exists. Throws {@link IllegalArgumentException} if it does with another type.
   */
  public boolean existsAs(String type) {
    String found = call("TYPE", key).text();
    if (!found.equals(type) && !found.equals("none")) {
      throw new IllegalArgumentException(
          "The key '"
              + key
              + "' is a "
              + found
              + ", not a "
              + type
              + ". Use the URL scheme that fits it, or another --topic.");
    }
    return found.equals(type);
  }

  /** Throws {@link IllegalArgumentException} unless it is a stream. */
  public StreamInfo streamInfo() {
    if (!existsAs("stream")) {
      throw new IllegalArgumentException(
          "There is no stream '"
              + key
              + "'. Check --topic, and the server and database in the URL.");
    }
    return StreamInfo.of(call("XINFO", "STREAM", key));
  }

  /** The id of the stream's last entry at or before this id, or else {@link EntryId#ZERO}. */
  public EntryId idAtOrBefore(EntryId id) {
    return StreamEntry.ofRange(call("XREVRANGE", key, id, "-", "COUNT", 1)).stream()
        .map(StreamEntry::id)
        .findFirst()
        .orElse(EntryId.ZERO);
  }

  /** The name of a key that a migration keeps beside this one. */
  public String beside(String purpose) {
    return TopicKeys.prefix(key) + "migration:" + purpose;
  }

  Reply call(Object... words) {
    return server.call(key, words);
  }

  CompletableFuture<Replies> send(Request request) {
    return server.send(key, request);
  }
}
