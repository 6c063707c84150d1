package dev.waybill.migration.kafka;

import dev.waybill.migration.copy.StoredJson;
import java.util.Map;

/**
 * The last cutover or rollback of a group.
 *
 * @param id made by the cutover, and kept by the rollback that undoes it
 * @param lastDelivered where the group stood in each stream after the move
 * @param offsets what a cutover committed, by partition
 */
public record GroupMove(
    int format,
    boolean onKafka,
    String id,
    Map<String, String> lastDelivered,
    Map<Integer, Long> offsets,
    long writtenMillis) {
  public static GroupMove now(
      boolean onKafka, String id, Map<String, String> lastDelivered, Map<Integer, Long> offsets) {
    return new GroupMove(
        StoredJson.FORMAT, onKafka, id, lastDelivered, offsets, System.currentTimeMillis());
  }
}
