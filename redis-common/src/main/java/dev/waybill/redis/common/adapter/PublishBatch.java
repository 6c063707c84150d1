package dev.waybill.redis.common.adapter;

import static java.util.Objects.requireNonNull;

import dev.waybill.redis.common.connection.Refusal;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.spi.PendingPublish;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Publishes that travel in one request, and the outcome that its replies give each. */
final class PublishBatch {
  /** A guess at the command's words around one message. */
  private static final int FRAMING_BYTES = 96;

  private final List<PendingPublish> publishes;
  private final Destination destination;
  private final Replication replication;
  private final Request request;

  PublishBatch(
      List<PendingPublish> publishes,
      long bytes,
      Destination destination,
      Replication replication) {
    this.publishes = publishes;
    this.destination = destination;
    this.replication = replication;
    int framing = FRAMING_BYTES + destination.key().length();
    long copied = bytes / publishes.size() < Request.LONG_WORD ? bytes : 0;
    request = new Request(Math.toIntExact(copied + (long) framing * publishes.size()));
    destination.write(publishes, request);
    replication.appendTo(request);
  }

  Request request() {
    return request;
  }

  /** The publishes, for when none of the request left this process. */
  List<PendingPublish> publishes() {
    return publishes;
  }

  /** Settles each run of neighbours that fared alike in one step. */
  void settle(Replies replies) {
    int start = 0;
    while (start < publishes.size()) {
      int command = destination.commandOf(start);
      int end = start + 1;
      while (end < publishes.size() && faredAlike(replies, command, destination.commandOf(end))) {
        end++;
      }
      settle(replies, start, end);
      start = end;
    }
  }

  /** Gives every publish that has no outcome yet the outcome unknown. */
  void abandon(String why) {
    PendingPublish.unknownAll(publishes, why, null);
  }

  private static boolean faredAlike(Replies replies, int one, int other) {
    return replies.succeeded(one) == replies.succeeded(other)
        && Objects.equals(replies.refusal(one), replies.refusal(other));
  }

  private void settle(Replies replies, int start, int end) {
    List<PendingPublish> run = publishes.subList(start, end);
    int command = destination.commandOf(start);
    Refusal refusal = replies.refusal(command);
    if (refusal != null) {
      String why = "Redis refused a publish to '" + destination.key() + "': " + refusal.explained();
      PendingPublish.rejectAll(run, why, null);
    } else if (!replies.succeeded(command)) {
      Throwable failure = requireNonNull(replies.failure());
      String why = " The publish to '" + destination.key() + "' may or may not have happened.";
      PendingPublish.unknownAll(run, failure.getMessage() + why, failure);
    } else {
      Optional<String> shortfall = replication.shortfall(request, replies);
      if (shortfall.isPresent()) {
        PendingPublish.unknownAll(run, shortfall.get(), replies.failure());
      } else {
        PendingPublish.confirmAll(
            run, index -> destination.receipt(replies.get(destination.commandOf(start + index))));
      }
    }
  }
}
