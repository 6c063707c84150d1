package dev.waybill.transport;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * What a consumer asks for. A transport that cannot give it this meaning refuses it.
 *
 * @param topics one topic if shared, one glob if a pattern, otherwise one or more topics
 * @param group present exactly when shared
 * @param consumer a stable identity: a new process with this name takes the dead one's pending work
 *     first and at once
 * @param cursor the position after which a broadcast subscription starts
 */
public record Subscription(
    Kind kind,
    List<String> topics,
    Optional<String> group,
    Optional<String> consumer,
    Optional<String> cursor) {

  /** Who gets each message. */
  public enum Kind {
    /** One member of the group. A new group starts at the oldest message. */
    SHARED,
    /** Every subscriber, from the moment that it subscribed or from its cursor. */
    BROADCAST,
    /** As broadcast, on every topic that matches a glob. */
    PATTERN
  }

  public Subscription {
    topics = List.copyOf(new LinkedHashSet<>(topics));
    require(!topics.isEmpty() && !topics.contains(""), "A subscription needs a topic with a name.");
    require(
        kind == Kind.BROADCAST || topics.size() == 1,
        "Only a broadcast subscription takes several topics.");
    require(
        group.isPresent() == (kind == Kind.SHARED),
        "A shared subscription has a group, and no other does.");
    require(group.filter(String::isEmpty).isEmpty(), "A group's name cannot be empty.");
    require(consumer.filter(String::isEmpty).isEmpty(), "A consumer's name cannot be empty.");
    require(
        cursor.isEmpty() || (kind == Kind.BROADCAST && topics.size() == 1),
        "Only a broadcast subscription to one topic starts after a position. To move a group, rewind it.");
  }

  public static Subscription shared(String topic, String group) {
    return of(Kind.SHARED, List.of(topic), Optional.of(group));
  }

  public static Subscription broadcast(String... topics) {
    return of(Kind.BROADCAST, List.of(topics), Optional.empty());
  }

  public static Subscription pattern(String glob) {
    return of(Kind.PATTERN, List.of(glob), Optional.empty());
  }

  /** The same under a stable name, which no two live consumers may share. */
  public Subscription as(String consumerName) {
    return new Subscription(kind, topics, group, Optional.of(consumerName), cursor);
  }

  /** The same, starting with the message after this {@link Delivery#position}. */
  public Subscription after(String position) {
    return new Subscription(kind, topics, group, consumer, Optional.of(position));
  }

  /** The first topic, which is the only one unless a broadcast names several. */
  public String topic() {
    return topics.get(0);
  }

  /** The consumer's name, or a new unique one on each call. */
  public String consumerOrUnique() {
    return consumer.orElseGet(() -> "waybill-" + UUID.randomUUID());
  }

  private static Subscription of(Kind kind, List<String> topics, Optional<String> group) {
    return new Subscription(kind, topics, group, Optional.empty(), Optional.empty());
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
