package dev.waybill.redis.common.adapter;

import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.TransportException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Acks and releases that Redis has not yet confirmed. Each is a request that changes nothing when
 * it runs a second time, so one that got no answer is sent again. The receiver's thread only.
 */
final class Settlements {
  private record Sent(
      Request request, int messages, @Nullable Link via, CompletableFuture<Replies> outcome) {}

  private final RedisServer server;
  private final String key;
  private final Runnable onAnswer;
  private final Queue<Sent> unanswered = new ArrayDeque<>();
  private final Queue<Sent> failed = new ArrayDeque<>();
  private int messages;

  Settlements(RedisServer server, String key, Runnable onAnswer) {
    this.server = server;
    this.key = key;
    this.onAnswer = onAnswer;
  }

  /** Sends on a feed's own link, or with none on the server's shared one. */
  void send(Request request, int count, @Nullable Link via) {
    CompletableFuture<Replies> outcome =
        via == null ? server.send(key, request) : via.send(request);
    var unused = outcome.thenRun(onAnswer);
    unanswered.add(new Sent(request, count, via, outcome));
    messages += count;
  }

  /** How many messages they are for. */
  int messages() {
    return messages;
  }

  /** Whether Redis will have run them all before a command that is now sent on this link. */
  boolean precede(Link link) {
    for (Sent sent : unanswered) {
      if (sent.via() != link) {
        return false;
      }
    }
    return failed.isEmpty();
  }

  void resendFailed(@Nullable Link via) {
    for (Sent sent; (sent = failed.poll()) != null; ) {
      messages -= sent.messages();
      send(sent.request(), sent.messages(), via);
    }
  }

  /** Takes in the answers that have come, and returns a failure if there was one. */
  @Nullable TransportException collect() {
    TransportException failure = null;
    while (!unanswered.isEmpty() && unanswered.peek().outcome().isDone()) {
      Sent sent = unanswered.remove();
      try {
        sent.outcome().join().last();
        messages -= sent.messages();
      } catch (TransportException e) {
        failed.add(sent);
        failure = e;
      }
    }
    return failure;
  }

  /** Waits for all, giving those that failed one more try. */
  void finish() {
    awaitAnswers();
    resendFailed(null);
    TransportException failure = awaitAnswers();
    if (failure != null) {
      throw new TransportException(
          failure.getMessage()
              + " The acknowledgement or return of "
              + messages
              + " messages of '"
              + key
              + "' is unconfirmed.",
          failure);
    }
  }

  private @Nullable TransportException awaitAnswers() {
    unanswered.forEach(sent -> sent.outcome().join());
    return collect();
  }
}
