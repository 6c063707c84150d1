package dev.waybill.redis.common.adapter;

import dev.waybill.redis.common.connection.Refusal;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.spi.Durations;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.Optional;

/** How many replicas must have a publish before it counts as confirmed. */
public record Replication(int replicas, Duration patience) {
  public static final Setting<Integer> WAIT =
      Setting.integer(
              "wait",
              0,
              1000,
              "Replicas that must have a message before its publish is confirmed. With fewer, the outcome is unknown.")
          .withDefault("0");
  public static final Setting<Duration> WAIT_TIMEOUT =
      Setting.duration("wait-timeout", "How long to wait for those replicas.").withDefault("1s");

  public static final Replication NONE = new Replication(0, Duration.ZERO);

  public static Replication of(TransportUrl url) {
    return new Replication(url.get(WAIT), url.get(WAIT_TIMEOUT));
  }

  public boolean isRequired() {
    return replicas > 0;
  }

  /** WAIT speaks only for writes on its own connection, so it travels with them. */
  void appendTo(Request writes) {
    if (isRequired()) {
      writes.then("WAIT", replicas, Math.max(1, patience.toMillis())).blockingFor(patience);
    }
  }

  /** Why writes that succeeded are still not confirmed, if they are not. */
  Optional<String> shortfall(Request writes, Replies replies) {
    if (!isRequired()) {
      return Optional.empty();
    }
    int wait = writes.replies() - 1;
    Refusal refusal = replies.refusal(wait);
    if (refusal != null) {
      return Optional.of("Redis stored the message but refused WAIT: " + refusal.explained());
    } else if (!replies.succeeded(wait)) {
      return Optional.of("Redis stored the message, but the connection broke before WAIT ended.");
    }
    long reached = replies.get(wait).number();
    return reached >= replicas
        ? Optional.empty()
        : Optional.of(
            "Redis stored the message, but only "
                + reached
                + " of "
                + replicas
                + " replicas had it within "
                + Durations.format(patience)
                + ", so a failover could lose it. Check the replicas.");
  }
}
