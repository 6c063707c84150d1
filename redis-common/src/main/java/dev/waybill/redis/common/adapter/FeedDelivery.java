package dev.waybill.redis.common.adapter;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Message;
import org.jspecify.annotations.Nullable;

/** A delivery from a {@link Feed}. Subclasses add what is needed to acknowledge it. */
public class FeedDelivery implements Delivery {
  private final String topic;
  private final Message message;

  /** Whose account holds it, from its fetch until it is settled. The receiver's thread only. */
  @Nullable Inbox<?> heldBy;

  public FeedDelivery(String topic, Message message) {
    this.topic = topic;
    this.message = message;
  }

  @Override
  public final Message message() {
    return message;
  }

  @Override
  public final String topic() {
    return topic;
  }

  @Override
  public String position() {
    return "";
  }

  @Override
  public String toString() {
    return (topic + " " + position()).strip();
  }
}
