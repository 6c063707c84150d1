package dev.waybill.redis.list;

import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a List's messages are at one instant. Reading it changes nothing.
 *
 * @param waiting the length of the List itself
 * @param group the one group that consumes it
 */
record ListState(long waiting, Optional<String> group, List<Session> sessions) {
  /**
   * One consumer on one connection.
   *
   * @param alive whether its lease is still running
   * @param pending the messages that it has fetched and not acknowledged
   */
  record Session(boolean alive, long pending) {}

  static ListState read(RedisServer server, String topic) {
    Reply reply = server.call(topic, Scripts.STATE.with(new ListKeys(topic).forScript("")));
    List<Session> sessions = new ArrayList<>();
    for (Reply session : reply.at(2).elements()) {
      sessions.add(new Session(session.at(0).number() == 1, session.at(1).number()));
    }
    Optional<String> group =
        reply.at(1).isNull() ? Optional.empty() : Optional.of(reply.at(1).text());
    return new ListState(reply.at(0).number(), group, List.copyOf(sessions));
  }

  /** The messages that all sessions hold. */
  long pending() {
    return sessions.stream().mapToLong(Session::pending).sum();
  }

  /** Those of them whose consumer's lease has run out. */
  long stranded() {
    return sessions.stream().filter(s -> !s.alive()).mapToLong(Session::pending).sum();
  }
}
