package dev.waybill.redis.common.connection;

import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.Durations;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisCommandTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;

/** Turns whatever Lettuce throws while connecting into a cause and a next step. */
final class DialFailure {
  private DialFailure() {}

  static TransportException explain(Throwable failure, Node node, boolean tls, Duration timeout) {
    Throwable cause = withoutEchoedLogin(failure);
    return new TransportException(
        "Could not connect to Redis at " + node + ": " + why(cause, tls, timeout), cause);
  }

  /** The error with which Redis turned a connection away, if it did. */
  static Optional<Refusal> refusalIn(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof RedisCommandExecutionException) {
        return Optional.of(new Refusal(String.valueOf(cause.getMessage())));
      }
    }
    return Optional.empty();
  }

  /** A server that does not know HELLO quotes its arguments back, the password among them. */
  private static Throwable withoutEchoedLogin(Throwable failure) {
    return refusalIn(failure)
            .filter(refusal -> refusal.text().contains("unknown command"))
            .isPresent()
        ? new RedisCommandExecutionException(
            "ERR the server lacks HELLO or SELECT. Use Redis 7.0 or newer, with RESP3.")
        : failure;
  }

  private static String why(Throwable failure, boolean tls, Duration timeout) {
    Optional<Refusal> refusal = refusalIn(failure);
    if (refusal.isPresent()) {
      return refusal.get().explained();
    }
    Throwable root = failure;
    while (root.getCause() != null && !(root instanceof SSLException)) {
      root = root.getCause();
    }
    String tlsHint =
        tls ? "speaks TLS on that port; it may want client-cert=FILE." : "does not need tls=true.";
    if (root instanceof SSLException || root instanceof GeneralSecurityException) {
      return "TLS failed ("
          + root.getMessage()
          + "). Check the host name against the certificate, and ca=FILE or client-cert=FILE.";
    } else if (root instanceof UnknownHostException) {
      return "the host name is unknown. Check its spelling.";
    } else if (root instanceof TimeoutException || root instanceof RedisCommandTimeoutException) {
      return "no answer within " + Durations.format(timeout) + ". Check that it " + tlsHint;
    }
    return Optional.ofNullable(root.getMessage()).orElse(root.getClass().getSimpleName())
        + ". Check that it is running and "
        + tlsHint;
  }
}
