package dev.waybill.connect;

import static java.util.Objects.requireNonNull;

import dev.waybill.migration.copy.Batch;
import dev.waybill.migration.copy.Conversion;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.copy.Position;
import dev.waybill.migration.kafka.CopyMark;
import dev.waybill.migration.kafka.KafkaTarget;
import dev.waybill.migration.mapping.Entry;
import dev.waybill.migration.mapping.UnfitEntryException;
import dev.waybill.migration.redis.RedisKey;
import dev.waybill.migration.redis.StreamSource;
import dev.waybill.transport.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.header.ConnectHeaders;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Turns one stream's entries into records, each with the position to resume from after it. */
final class StreamReader {
  private static final int FORMAT = 1;
  private static final System.Logger LOG = System.getLogger(StreamReader.class.getName());

  private final ConnectorSettings settings;
  private final CopyOptions options;
  private final Conversion conversion;
  private final String topic;
  private final String layout;
  private final Map<String, String> identity;
  private final StreamSource source;
  private @Nullable ConnectException stop;

  /** {@code name} is the stream as the settings call it, without a partition's number. */
  StreamReader(
      RedisKey stream,
      String name,
      ConnectorSettings settings,
      Function<Map<String, String>, @Nullable Map<String, ?>> offsets) {
    this.settings = settings;
    options = settings.options();
    conversion = Conversion.outward(settings.mapping());
    topic = settings.topicOf(name);
    layout = settings.layoutOf(name);
    identity = Map.of("source", stream.name());
    stream.streamInfo();
    source = new StreamSource(stream, Optional.of(topic), options.acceptMissing());
    source.resume(Optional.ofNullable(offsets.apply(identity)).map(this::positionIn));
  }

  /**
   * At an entry that cannot be copied, it gives those before it, and fails the task on the next
   * call.
   */
  void readInto(List<SourceRecord> records) {
    if (stop != null) {
      throw stop;
    }
    Batch batch = source.read();
    CopyMark mark = CopyMark.now();
    batch.gaps().forEach(gap -> LOG.log(System.Logger.Level.WARNING, gap));
    for (int i = 0; i < batch.entries().size() && stop == null; i++) {
      Entry entry = batch.entries().get(i);
      try {
        if (!entry.passedOver()) {
          records.add(
              recordOf(
                  conversion.apply(entry, options.allowKeyless()),
                  batch.positionAfter().apply(i + 1).orElseThrow(),
                  mark));
        }
      } catch (UnfitEntryException e) {
        if (options.skip().contains(entry.id().toString())) {
          LOG.log(System.Logger.Level.WARNING, e.about(entry) + " It is left out, as 'skip' asks.");
        } else {
          stop =
              new ConnectException(
                  e.about(entry)
                      + " Correct key.field or value.field, set allow.keyless=true, raise max.record.bytes, or add its id to 'skip'.");
        }
      }
    }
  }

  private SourceRecord recordOf(Message message, Position after, CopyMark mark) {
    KafkaTarget.checkSize(message, topic, settings.maxRecordBytes());
    ConnectHeaders headers = new ConnectHeaders();
    message.headers().forEach(header -> headers.addBytes(header.name(), header.value()));
    headers.addBytes(mark.header().name(), mark.header().value());
    Map<String, Object> offset =
        Map.of("format", FORMAT, "at", after.at(), "count", after.count(), "layout", layout);
    return new SourceRecord(
        identity,
        offset,
        topic,
        settings.partitionOf(message.key()),
        Schema.OPTIONAL_BYTES_SCHEMA,
        message.key(),
        Schema.BYTES_SCHEMA,
        message.value(),
        mark.timestamp(),
        headers);
  }

  private Position positionIn(Map<String, ?> offset) {
    if (!(offset.get("format") instanceof Number format) || format.intValue() != FORMAT) {
      throw new ConnectException(
          "The offset of "
              + identity
              + " has format "
              + offset.get("format")
              + ", and this plugin reads only format "
              + FORMAT
              + ". Upgrade it.");
    }
    if (!layout.equals(offset.get("layout"))) {
      throw new ConnectException(
          "The copy of "
              + identity
              + " began with '"
              + offset.get("layout")
              + "', and cannot go on with '"
              + layout
              + "'. Restore those settings, or make a new connector with a new topic.");
    }
    return new Position(
        String.valueOf(offset.get("at")),
        ((Number) requireNonNull(offset.get("count"))).longValue());
  }
}
