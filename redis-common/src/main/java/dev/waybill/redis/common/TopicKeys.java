package dev.waybill.redis.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.cluster.SlotHash;
import java.util.stream.IntStream;

/** Names the keys that an adapter keeps beside a topic's own. */
public final class TopicKeys {
  private TopicKeys() {}

  /**
   * What every such key starts with. It holds the topic's name, and puts the key in the topic's
   * cluster slot whatever follows. It also starts with that name, so that one ACL pattern covers
   * all, unless the name has braces that make no hash tag.
   */
  public static String prefix(String topic) {
    int open = topic.indexOf('{');
    if (open < 0 && topic.indexOf('}') < 0) {
      return topic + ":waybill:{" + topic + "}:";
    }
    boolean hasTag = open >= 0 && topic.indexOf('}', open) > open + 1;
    return (hasTag ? "" : "{" + tagInSlotOf(topic) + "}") + topic + ":waybill:";
  }

  private static int tagInSlotOf(String topic) {
    int slot = SlotHash.getSlot(topic.getBytes(UTF_8));
    return IntStream.iterate(0, tag -> tag + 1)
        .filter(tag -> SlotHash.getSlot(Integer.toString(tag).getBytes(UTF_8)) == slot)
        .findFirst()
        .orElseThrow();
  }
}
