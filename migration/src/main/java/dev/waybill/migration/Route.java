package dev.waybill.migration;

import dev.waybill.migration.copy.Batch;
import dev.waybill.migration.copy.Checkpoint;
import dev.waybill.migration.copy.Conversion;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Log;
import dev.waybill.migration.copy.Source;
import dev.waybill.migration.copy.Target;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.Mapping;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One copy with one checkpoint. A topic that is split over several streams has a route for each.
 */
sealed interface Route permits RedisRoute, KafkaRoute {
  /** Every route between two sides. */
  static List<? extends Route> between(Side from, Side to, Choices choices) {
    return from.kind == Side.Kind.KAFKA
        ? KafkaRoute.between(from, to, choices)
        : RedisRoute.between(from, to, choices);
  }

  /** Throws {@link IllegalArgumentException} if the source cannot be read as asked. */
  void checkSource();

  Source source(CopyOptions options);

  Target target();

  /** The mapping that a copy would use now. */
  Mapping mapping();

  Conversion conversion(Mapping mapping);

  /** The committed checkpoint, once it is known to fit the target and the flags that were given. */
  Optional<Checkpoint> checkpoint();

  /** The source as it is now. One that is consumed by reading has no logs. */
  List<Log> logs();

  /** How many entries are still to be copied, where the source keeps any. */
  OptionalLong lag(Optional<Checkpoint> checkpoint);

  /** The entry that a new copy would take first. */
  default Optional<Entry> sample() {
    for (Log log : logs()) {
      try (Source source = log.reread()) {
        Optional<Entry> first =
            Batch.entriesOf(source).filter(entry -> !entry.passedOver()).findFirst();
        if (first.isPresent()) {
          return first;
        }
      }
    }
    return Optional.empty();
  }
}
