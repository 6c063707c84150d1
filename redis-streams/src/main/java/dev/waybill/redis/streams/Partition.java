package dev.waybill.redis.streams;

import dev.waybill.redis.common.TopicKeys;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * One of a topic's streams, and the names of its keys.
 *
 * @param of how many partitions the topic has
 */
public record Partition(String topic, int number, int of) {
  /** Every partition of a topic under a URL's settings, which by default is one. */
  public static List<Partition> allOf(String topic, TransportUrl url) {
    int count = url.get(StreamSettings.PARTITIONS);
    return IntStream.range(0, count).mapToObj(n -> new Partition(topic, n, count)).toList();
  }

  /** The partition for a key: {@code CRC32(key) mod N}, which any language can compute. */
  public static int numberFor(byte[] key, int partitions) {
    CRC32 crc = new CRC32();
    crc.update(key);
    return (int) (crc.getValue() % partitions);
  }

  /** The stream: the topic's name, and {@code :NUMBER} if there are several. */
  public String stream() {
    return of == 1 ? topic : topic + ":" + number;
  }

  /** The hash that says which member of a group reads this stream under {@code mode=cursor}. */
  String cursorLease(String group) {
    return TopicKeys.prefix(stream()) + "reader:" + group;
  }

  /** An entry's position: its id, after {@code NUMBER/} if there are several partitions. */
  public String position(EntryId id) {
    return of == 1 ? id.toString() : number + "/" + id;
  }

  /** The id in a position. */
  static EntryId idIn(String position) {
    return EntryId.parse(position.replaceFirst("^\\d+/", ""));
  }
}
