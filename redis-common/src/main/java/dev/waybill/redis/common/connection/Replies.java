package dev.waybill.redis.common.connection;

import dev.waybill.transport.TransportException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What became of a {@link Request}. If the connection broke, the first {@link #answered} commands
 * still have their replies.
 */
public final class Replies {
  private final @Nullable Object[] values;
  private final int answered;
  private final boolean sent;
  private final @Nullable Throwable failure;

  Replies(@Nullable Object[] values, int answered, boolean sent, @Nullable Throwable failure) {
    this.values = values;
    this.answered = answered;
    this.sent = sent;
    this.failure = failure;
  }

  static Replies neverSent(Request request, Throwable why) {
    return new Replies(new Object[request.replies()], 0, false, why);
  }

  /** Whether any of the request may have reached Redis. */
  public boolean sent() {
    return sent;
  }

  /** How many commands, from the first, got a reply or a refusal. */
  public int answered() {
    return answered;
  }

  /** Why some commands got no answer, or null if all did. */
  public @Nullable Throwable failure() {
    return failure;
  }

  /** The error that Redis gave one command, or null if it gave none. */
  public @Nullable Refusal refusal(int command) {
    return values[command] instanceof Refusal refusal ? refusal : null;
  }

  /** Whether Redis gave one command an error with this code. */
  public boolean refused(int command, String code) {
    return values[command] instanceof Refusal refusal && refusal.code().equals(code);
  }

  /** Whether Redis gave any command an error with this code. */
  public boolean refusedAny(String code) {
    return IntStream.range(0, answered).anyMatch(command -> refused(command, code));
  }

  /** Whether one command got a reply that is no error. */
  public boolean succeeded(int command) {
    return command < answered && refusal(command) == null;
  }

  /**
   * The reply to one command.
   *
   * @throws TransportException if Redis refused it or never answered
   */
  public Reply get(int command) {
    if (values[command] instanceof Refusal refusal) {
      throw new TransportException("Redis refused a command: " + refusal.explained());
    }
    if (command >= answered && failure != null) {
      throw new TransportException(String.valueOf(failure.getMessage()), failure);
    }
    return new Reply(values[command]);
  }

  /**
   * The reply to the last command.
   *
   * @throws TransportException if Redis refused any of the commands or left any unanswered
   */
  public Reply last() {
    for (int i = 0; i < values.length - 1; i++) {
      get(i);
    }
    return get(values.length - 1);
  }
}
