package dev.waybill.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;

/** A position is {@code PARTITION:OFFSET}. Several, joined by commas, place a reader in a topic. */
final class Positions {
  private static final Pattern ONE = Pattern.compile("(\\d{1,9}):(\\d{1,18})");

  private Positions() {}

  static String format(int partition, long offset) {
    return partition + ":" + offset;
  }

  /** Throws {@link IllegalArgumentException} unless each position is in one of the partitions. */
  static Map<TopicPartition, Long> parse(String text, List<TopicPartition> partitions) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (String each : text.split(",", -1)) {
      Matcher position = ONE.matcher(each.strip());
      if (!position.matches() || Integer.parseInt(position.group(1)) >= partitions.size()) {
        throw new IllegalArgumentException(
            "'"
                + each
                + "' is not a position in a Kafka topic of "
                + partitions.size()
                + " partitions. Write PARTITION:OFFSET, such as 0:17, with commas between several.");
      }
      offsets.put(
          partitions.get(Integer.parseInt(position.group(1))), Long.valueOf(position.group(2)));
    }
    return offsets;
  }
}
