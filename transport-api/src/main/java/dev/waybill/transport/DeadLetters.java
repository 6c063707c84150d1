package dev.waybill.transport;

import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Messages that used up {@code max-deliveries}. Each goes to {@code TOPIC.dead} with its key, value
 * and headers, and with the headers named here.
 */
public final class DeadLetters {
  private static final String PREFIX = "waybill-dead-";

  /** The last exception, or that the message was never acknowledged. */
  public static final String REASON = PREFIX + "reason";

  /** The topic that it came from. */
  public static final String TOPIC = PREFIX + "topic";

  /** The group that gave up on it, if there was one. */
  public static final String GROUP = PREFIX + "group";

  /** Its position in that topic. */
  public static final String POSITION = PREFIX + "position";

  /** How many attempts were made. */
  public static final String ATTEMPTS = PREFIX + "attempts";

  /** When it was given up on, in ISO-8601. */
  public static final String TIME = PREFIX + "time";

  private static final String SENT_BACK_BY = "waybill-sent-back-by";
  private static final String SEND_BACK_GROUP = "waybill-send-back";
  private static final int LONGEST_REASON = 1000;

  private final Subscription subscription;
  private final Function<String, Publisher> publishers;

  DeadLetters(Subscription subscription, Function<String, Publisher> publishers) {
    this.subscription = subscription;
    this.publishers = publishers;
  }

  /** Where a topic's dead letters go. */
  public static String topicFor(String topic) {
    return topic + TransportUrl.DEAD_SUFFIX;
  }

  /**
   * Publishes a topic's dead letters to it again, and returns how many. Each is acknowledged once
   * its publish is confirmed. Every group of the topic gets them again.
   *
   * <p>It ends when none has come for {@code idle}. One that dies again meanwhile is left for the
   * next call, which a {@code waybill-sent-back-by} header makes possible.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The flush reports failures.
  public static long sendBack(Transport transport, String topic, Duration idle) {
    Header thisCall = Header.of(SENT_BACK_BY, UUID.randomUUID().toString());
    long sent = 0;
    try (Receiver receiver =
            transport.receiver(Subscription.shared(topicFor(topic), SEND_BACK_GROUP));
        Publisher publisher = transport.publisher(topic)) {
      long deadline = System.nanoTime() + idle.toNanos();
      while (true) {
        long left = Math.max(0, deadline - System.nanoTime());
        List<Delivery> letters =
            receiver.fetch(Duration.ofNanos(left)).deliveries().stream()
                .filter(letter -> !letter.message().headers().contains(thisCall))
                .toList();
        if (!letters.isEmpty()) {
          letters.stream()
              .map(letter -> withOnly(letter.message(), List.of(thisCall)))
              .forEachOrdered(publisher::publish);
          publisher.flush();
          receiver.acknowledge(letters);
          sent += letters.size();
          deadline = System.nanoTime() + idle.toNanos();
        } else if (left == 0) {
          return sent;
        }
      }
    }
  }

  /** Returns once the dead letter is confirmed. */
  Receipt publish(Delivery delivery, int attempts, String reason) {
    List<Header> added = new ArrayList<>();
    delivery.message().header(SENT_BACK_BY).ifPresent(added::add);
    added.add(Header.of(REASON, reason.substring(0, Math.min(reason.length(), LONGEST_REASON))));
    added.add(Header.of(TOPIC, delivery.topic()));
    subscription.group().ifPresent(group -> added.add(Header.of(GROUP, group)));
    added.add(Header.of(POSITION, delivery.position()));
    added.add(Header.of(ATTEMPTS, Integer.toString(attempts)));
    added.add(Header.of(TIME, Instant.now().toString()));

    Publisher publisher = publishers.apply(topicFor(delivery.topic()));
    CompletableFuture<Receipt> receipt = publisher.publish(withOnly(delivery.message(), added));
    try {
      publisher.flush();
    } catch (PublishException e) {
      // The failure may be another lane's, and sending ours again would make a second copy.
      if (!receipt.isDone() || receipt.isCompletedExceptionally()) {
        throw e;
      }
    }
    return receipt.join();
  }

  /** The message with these in place of any headers that this class added before. */
  private static Message withOnly(Message message, List<Header> ours) {
    Stream<Header> own =
        message.headers().stream()
            .filter(
                header -> !header.name().startsWith(PREFIX) && !header.name().equals(SENT_BACK_BY));
    return Message.of(message.key(), message.value(), Stream.concat(own, ours.stream()).toList());
  }
}
