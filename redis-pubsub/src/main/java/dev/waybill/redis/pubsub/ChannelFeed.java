package dev.waybill.redis.pubsub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.Feed;
import dev.waybill.redis.common.adapter.FeedDelivery;
import dev.waybill.redis.common.adapter.Step;
import dev.waybill.redis.common.connection.Link;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Gap;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import io.lettuce.core.api.push.PushMessage;
import io.lettuce.core.output.PushOutput;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Subscribes, and then only pings, since a subscriber cannot tell a quiet channel from a dead link.
 */
final class ChannelFeed extends Feed<FeedDelivery> {
  enum Kind {
    CHANNELS("SUBSCRIBE", "UNSUBSCRIBE"),
    PATTERNS("PSUBSCRIBE", "PUNSUBSCRIBE"),
    SHARD_CHANNELS("SSUBSCRIBE", "SUNSUBSCRIBE");

    private final String subscribe;
    private final String unsubscribe;

    Kind(String subscribe, String unsubscribe) {
      this.subscribe = subscribe;
      this.unsubscribe = unsubscribe;
    }
  }

  private final Kind kind;
  private final List<String> names;
  private final Envelope envelope;
  private final Duration pingInterval;
  private final Arrivals arrivals = new Arrivals();
  private @Nullable Link subscribed;
  private volatile boolean unsubscribing;

  ChannelFeed(RedisServer server, Kind kind, List<String> names, TransportUrl url) {
    super(server, names.get(0), FeedDelivery.class);
    this.kind = kind;
    this.names = names;
    this.envelope = url.get(Envelope.SETTING);
    this.pingInterval = url.get(CommonSettings.TIMEOUT).dividedBy(5);
  }

  @Override
  protected Step join(Link link) {
    link.onPush(push -> arrived(push, link));
    return new Step(
        confirmed(kind.subscribe),
        replies -> {
          // While it cannot write to disk, Redis refuses the ping, and still passes messages on.
          if (!replies.refused(0, "MISCONF")) {
            replies.last();
          }
          subscribed = link;
          if (hasJoinedBefore()) {
            names.forEach(this::reportGap);
          }
        });
  }

  @Override
  protected Step read(int room) {
    return new Step(
        Request.of("PING"),
        replies -> {
          // A refusal, such as BUSY, is a sign of life too, and hanging up would lose messages.
          if (replies.answered() == 0) {
            replies.last();
          }
          pause(pingInterval);
        });
  }

  @Override
  protected void gather() {
    arrivals.takeAll().forEach(inbox::offer);
  }

  @Override
  protected boolean stopReading() {
    if (!unsubscribing && subscribed != null) {
      unsubscribing = true;
      var lastMessage = subscribed.send(confirmed(kind.unsubscribe));
      arrivals.liftBound();
      if (lastMessage.join().failure() != null) {
        // Cut off, perhaps long ago while the socket was not being read, and no join will say so.
        names.forEach(this::reportGap);
      }
    }
    gather();
    return true;
  }

  /** Nothing can be handed back, and a link that is not being read would never answer its ping. */
  @Override
  protected boolean holdsAnythingInRedis() {
    return false;
  }

  /** Redis confirms these by pushes, one for each name. The ping's answer follows the last. */
  private Request confirmed(String command) {
    return new Request(256).thenUnanswered(command, names).then("PING");
  }

  private void reportGap(String name) {
    inbox.report(
        Gap.of(
            name, "The subscriber was disconnected, and missed whatever was published meanwhile."));
  }

  /** On the I/O thread. */
  private void arrived(PushMessage push, Link link) {
    switch (push.getType()) {
      case "message", "pmessage", "smessage" -> {
        // Not getContent(), which copies every part once more.
        List<?> parts = ((PushOutput<?, ?>) push).get();
        String channel =
            kind != Kind.PATTERNS && names.size() == 1
                ? key
                : new String(bytes(parts.get(parts.size() - 2)), UTF_8);
        byte[] string = bytes(parts.get(parts.size() - 1));
        if (arrivals.add(new FeedDelivery(channel, envelope.decode(string)), link)) {
          ring();
        }
      }
      case "sunsubscribe" -> {
        // Unasked, it means that the slot has moved to another shard.
        if (!unsubscribing) {
          link.close();
        }
      }
      default -> {}
    }
  }

  /** Lettuce has copied each part into an array of its own. */
  @SuppressWarnings("ByteBufferBackingArray")
  private static byte[] bytes(Object part) {
    return ((ByteBuffer) part).array();
  }
}
