package dev.waybill.redis.streams;

import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The settings that only streams have. */
final class StreamSettings {
  enum Mode {
    GROUP,
    CURSOR
  }

  enum Trim {
    EXACT,
    APPROXIMATE,
    ACKNOWLEDGED
  }

  static final Setting<Mode> MODE =
      Setting.choice(
          "mode",
          Mode.GROUP,
          "With cursor, one member of a group at a time reads with XREAD, from a cursor that is saved on ack.");
  static final Setting<Integer> MAXLEN =
      Setting.integer(
          "maxlen",
          1,
          Integer.MAX_VALUE,
          "Each publish trims its stream to this many entries, whether they were handled or not.");
  static final Setting<Trim> TRIM =
      Setting.choice(
          "trim",
          Trim.EXACT,
          "With approximate, maxlen keeps at least that many, and costs less. With acknowledged, consumers remove what every group has acknowledged.");
  static final Setting<Integer> PARTITIONS =
      Setting.integer(
              "partitions",
              1,
              256,
              "Streams for each topic, named TOPIC:0 and up if there are several. Messages with the same key go to the same one.")
          .withDefault("1");
  static final Setting<NavigableSet<Integer>> ASSIGN =
      Setting.of(
          "assign",
          "numbers, such as 0,2-3",
          "The partitions that this worker reads for its group. Give each to exactly one worker. Unset, it reads all.",
          StreamSettings::parseNumbers);

  static final List<Setting<?>> ALL = List.of(MODE, MAXLEN, TRIM, PARTITIONS, ASSIGN);

  private StreamSettings() {}

  static void check(TransportUrl url) {
    if (url.get(TRIM) == Trim.APPROXIMATE && !url.isSet(MAXLEN)) {
      throw new IllegalArgumentException(
          url + " has trim=approximate and no length to trim to. Add maxlen=N.");
    }
    int partitions = url.get(PARTITIONS);
    int highest = url.find(ASSIGN).map(NavigableSet::last).orElse(0);
    if (highest >= partitions) {
      throw new IllegalArgumentException(
          url
              + " assigns partition "
              + highest
              + ", but with partitions="
              + partitions
              + " the last is "
              + (partitions - 1)
              + ".");
    }
  }

  private static NavigableSet<Integer> parseNumbers(String text) {
    NavigableSet<Integer> numbers = new TreeSet<>();
    for (String range : text.split(",", -1)) {
      List<Integer> ends =
          range.matches("\\d{1,3}(-\\d{1,3})?")
              ? List.of(range.split("-")).stream().map(Integer::valueOf).toList()
              : List.of();
      if (ends.isEmpty() || ends.get(0) > ends.get(ends.size() - 1)) {
        throw new IllegalArgumentException(
            "'" + text + "' is not a list of partition numbers, such as 0,2-3.");
      }
      IntStream.rangeClosed(ends.get(0), ends.get(ends.size() - 1)).forEach(numbers::add);
    }
    return numbers;
  }
}
