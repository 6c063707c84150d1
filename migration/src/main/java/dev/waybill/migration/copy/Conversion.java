package dev.waybill.migration.copy;

import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.Fields;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Origin;
import dev.waybill.transport.Message;

/** What an entry becomes in one kind of target. */
@FunctionalInterface
public interface Conversion {
  Message apply(Entry entry, boolean keyOptional);

  /** From Redis: the mapped message, with its origin in headers. */
  static Conversion outward(Mapping mapping) {
    return (entry, keyOptional) -> Origin.stamp(mapping.apply(entry, keyOptional), entry);
  }

  /** From Kafka: a message whose headers are exactly the fields for the stream. */
  static Conversion homeward(Mapping mapping, boolean ownFields) {
    return (entry, keyOptional) -> asMessage(mapping.reverse(entry.message(), ownFields));
  }

  static Message asMessage(Fields fields) {
    return Message.of(null, new byte[0], fields.all());
  }
}
