package dev.waybill.migration.copy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.waybill.redis.streams.EntryId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that is needed to resume a copy. It is committed together with the messages.
 *
 * @param position empty until something has been read
 * @param ownFields whether the last entry copied had fields of another client's choosing
 * @param skipped the ids that the user had the copy leave out
 * @param gaps how many losses were reported
 * @param owner the claim that wrote it
 * @param finished whether its copy ended with it
 * @param ends for Kafka, the offset after the last copy in each partition
 */
public record Checkpoint(
    int format,
    Layout layout,
    Optional<Position> position,
    long copied,
    boolean ownFields,
    List<String> skipped,
    long gaps,
    String owner,
    boolean finished,
    long writtenMillis,
    Map<Integer, Long> ends) {

  public static Checkpoint first(Layout layout) {
    return new Checkpoint(
        StoredJson.FORMAT, layout, Optional.empty(), 0, false, List.of(), 0, "", true, 0, Map.of());
  }

  /** What the records in a target show of a copy that keeps no checkpoint there. */
  public static Checkpoint inferred(Layout layout, EntryId last, long copied, boolean ownFields) {
    return new Checkpoint(
        StoredJson.FORMAT,
        layout,
        Optional.of(new Position(last.toString(), 0)),
        copied,
        ownFields,
        List.of(),
        0,
        "",
        true,
        0,
        Map.of());
  }

  @JsonIgnore
  public boolean isInferred() {
    return owner.isEmpty();
  }

  /** A sentence for each way in which the target is known to lack entries. */
  public List<String> omissions() {
    List<String> omissions = new ArrayList<>();
    if (!skipped.isEmpty()) {
      omissions.add("--skip left out these entries: " + String.join(", ", skipped) + ".");
    }
    if (gaps > 0) {
      omissions.add(
          "Gaps that the copy reported, where the source had lost entries before they were copied: "
              + gaps
              + ".");
    }
    return omissions;
  }

  public Checkpoint withEnds(Map<Integer, Long> newEnds) {
    return new Checkpoint(
        format,
        layout,
        position,
        copied,
        ownFields,
        skipped,
        gaps,
        owner,
        finished,
        writtenMillis,
        newEnds);
  }

  /**
   * Whether a record came after the copy had passed the id in its headers, and so only inherited
   * them. This holds where its timestamp does not tell.
   */
  public boolean disowns(EntryId id, int partition, long offset) {
    return !isInferred() && !lastId().isBefore(id) && offset >= ends.getOrDefault(partition, 0L);
  }

  /** For a stream: the last id that the copy has passed. */
  public EntryId lastId() {
    return position.map(reached -> EntryId.parse(reached.at())).orElse(EntryId.ZERO);
  }
}
