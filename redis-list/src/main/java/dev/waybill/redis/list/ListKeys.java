package dev.waybill.redis.list;

import dev.waybill.redis.common.TopicKeys;
import java.util.List;

/** The names of the keys that are kept beside a List, all in its cluster slot. */
public final class ListKeys {
  private final String topic;
  private final String prefix;

  public ListKeys(String topic) {
    this.topic = topic;
    this.prefix = TopicKeys.prefix(topic);
  }

  /** The hash of the List's group and its consumers' sessions. */
  public String registry() {
    return prefix + "consumers";
  }

  /** The hash of delivery counts of messages that were handed back to the List. */
  String marks() {
    return prefix + "deliveries";
  }

  /** The list of what one session has fetched and not acknowledged. */
  public String processing(String session) {
    return prefix + "processing:" + session;
  }

  /** The keys as every script takes them. */
  List<String> forScript(String session) {
    return List.of(topic, registry(), marks(), processing(session));
  }
}
