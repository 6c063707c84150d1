package dev.waybill.migration;

import dev.waybill.migration.copy.Unit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a cutover or a rollback did to one group, or would do.
 *
 * @param redelivered how many messages that the group has handled come again on its new side
 * @param position where it goes on: Kafka's offsets by partition, or the last delivered id by
 *     stream
 * @param notes why it was refused, or what else to know
 */
public record Handover(
    String group,
    Outcome outcome,
    long redelivered,
    Map<String, String> position,
    List<String> notes) {
  /** How it ended. */
  public enum Outcome {
    MOVED,
    /** A dry run found nothing in the way. */
    WOULD_MOVE,
    /** It was on that side already, and was left alone. */
    ALREADY_THERE,
    REFUSED
  }

  static Handover alreadyThere(String group) {
    return new Handover(group, Outcome.ALREADY_THERE, 0, Map.of(), List.of());
  }

  static Handover refused(String group, String why) {
    return new Handover(group, Outcome.REFUSED, 0, Map.of(), List.of(why));
  }

  Handover ending(Outcome other) {
    return new Handover(group, other, redelivered, position, notes);
  }

  Handover refusedBecause(String why) {
    return new Handover(
        group,
        Outcome.REFUSED,
        redelivered,
        position,
        Stream.concat(Stream.of(why), notes.stream()).toList());
  }

  Optional<String> excessOver(long limit) {
    return redelivered <= limit
        ? Optional.empty()
        : Optional.of(
            Unit.HANDLED_MESSAGE.count(redelivered)
                + " would come again, and --max-redeliver is "
                + limit
                + ".");
  }
}
