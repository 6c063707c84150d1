package dev.waybill.redis.list;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Where a List's messages are at one instant. Reading it changes nothing.
 *
 * @param waiting the length of the List itself
 * @param group the one group that consumes it
 */
public record ListState(long waiting, Optional<String> group, List<Session> sessions) {
  /**
   * One consumer on one connection.
   *
   * @param id what {@link ListKeys#processing} takes
   * @param alive whether its lease is still running
   * @param pending the messages that it has fetched and not acknowledged
   */
  public record Session(String id, String consumer, boolean alive, long pending) {}

  public static ListState read(RedisServer server, String topic) {
    Reply reply = server.call(topic, Scripts.STATE.with(new ListKeys(topic).forScript("")));
    List<Session> sessions = new ArrayList<>();
    for (Reply session : reply.at(2).elements()) {
      sessions.add(
          new Session(
              session.at(0).text(),
              session.at(1).text(),
              session.at(2).number() == 1,
              session.at(3).number()));
    }
    Optional<String> group =
        reply.at(1).isNull() ? Optional.empty() : Optional.of(reply.at(1).text());
    return new ListState(reply.at(0).number(), group, List.copyOf(sessions));
  }

  /** The strings that a session has fetched and not acknowledged, oldest first. */
  public static List<byte[]> pendingIn(RedisServer server, String topic, Session session) {
    byte[] tombstone = ("waybill:acknowledged:" + session.id()).getBytes(UTF_8);
    String processing = new ListKeys(topic).processing(session.id());
    return server.call(topic, "LRANGE", processing, 0, -1).elements().stream()
        .map(Reply::bytes)
        .filter(item -> !Arrays.equals(item, tombstone))
        .toList();
  }

  /** The messages that all sessions hold. */
  public long pending() {
    return sessions.stream().mapToLong(Session::pending).sum();
  }

  /** Those of them whose consumer's lease has run out. */
  public long stranded() {
    return sessions.stream().filter(s -> !s.alive()).mapToLong(Session::pending).sum();
  }
}
