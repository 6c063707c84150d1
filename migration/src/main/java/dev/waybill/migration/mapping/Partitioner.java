package dev.waybill.migration.mapping;

import java.util.Locale;
import java.util.zip.Checksum;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** How keys are spread over partitions. It must be what the future producers use. */
public enum Partitioner {
  /** The default of Kafka's Java client. */
  MURMUR2,
  /** The default of librdkafka, and so of most clients in other languages. */
  CRC32;

  /** Messages with no key all go to partition 0, which keeps their order. */
  public int partitionOf(byte @Nullable [] key, int partitions) {
    if (key == null) {
      return 0;
    }
    if (this == MURMUR2) {
      return Utils.toPositive(Utils.murmur2(key)) % partitions;
    }
    Checksum crc = new java.util.zip.CRC32();
    crc.update(key);
    return (int) (crc.getValue() % partitions);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
