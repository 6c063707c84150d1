package dev.waybill.connect;

import static java.util.stream.Collectors.joining;

import dev.waybill.kafka.KafkaConnection;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.migration.mapping.Mapping;
import dev.waybill.migration.mapping.Partitioner;
import dev.waybill.redis.streams.StreamsProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The connector's settings, checked. */
final class ConnectorSettings {
  static final String STREAMS = "streams";

  /** Set by the connector, for each task. */
  static final String TASK_STREAMS = "task.streams";

  private static final String URL = "redis.url";
  private static final String TOPIC = "topic";
  private static final String KEY_FIELD = "key.field";
  private static final String VALUE_FIELD = "value.field";
  private static final String CRC32_PARTITIONS = "crc32.partitions";
  private static final String ALLOW_KEYLESS = "allow.keyless";
  private static final String MAX_RECORD_BYTES = "max.record.bytes";
  private static final String SKIP = "skip";
  private static final String ACCEPT_MISSING = "accept.missing";
  private static final String STREAM_NAME = "{stream}";
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

  private final AbstractConfig config;
  private final TransportUrl url;
  private final Mapping mapping;

  /** Throws {@link ConfigException} for a bad setting. */
  ConnectorSettings(Map<String, String> given) {
    config = new AbstractConfig(definition(), given, false);
    for (String converter : List.of("key.converter", "value.converter", "header.converter")) {
      if (!BYTES.equals(given.get(converter))) {
        throw new ConfigException(
            "Set "
                + converter
                + "="
                + BYTES
                + " in the connector. Any other converter would rewrite the bytes.");
      }
    }
    if (given.getOrDefault("errors.tolerance", "none").strip().equalsIgnoreCase("all")) {
      throw new ConfigException(
          "errors.tolerance=all would drop entries in silence. Remove it, and name an entry to leave out in '"
              + SKIP
              + "'.");
    }
    if (streams().isEmpty()) {
      throw new ConfigException("Name at least one stream in '" + STREAMS + "'.");
    }
    streams().stream()
        .map(this::topicOf)
        .forEach(
            topic ->
                KafkaConnection.topicProblem(topic)
                    .ifPresent(
                        problem -> {
                          throw new ConfigException(
                              "Kafka cannot have the topic '"
                                  + topic
                                  + "': "
                                  + problem
                                  + ". Set '"
                                  + TOPIC
                                  + "'.");
                        }));
    try {
      url = TransportUrl.parse(config.getPassword(URL).value(), new StreamsProvider());
      mapping =
          new Mapping(
              Optional.ofNullable(config.getString(KEY_FIELD)),
              Optional.ofNullable(config.getString(VALUE_FIELD)));
    } catch (IllegalArgumentException e) {
      throw new ConfigException(e.getMessage());
    }
    if (!url.scheme().equals("redis-streams")) {
      throw new ConfigException("'" + URL + "' is " + url + ". Give a redis-streams:// URL.");
    }
  }

  static ConfigDef definition() {
    return new ConfigDef()
        .define(
            URL,
            ConfigDef.Type.PASSWORD,
            Importance.HIGH,
            "A redis-streams:// URL, with any of its connection settings.")
        .define(
            STREAMS,
            ConfigDef.Type.LIST,
            Importance.HIGH,
            "The streams to copy. Each is read by one task.")
        .define(
            TOPIC,
            ConfigDef.Type.STRING,
            STREAM_NAME,
            Importance.HIGH,
            "The Kafka topic, in which " + STREAM_NAME + " stands for the stream's name.")
        .define(
            KEY_FIELD,
            ConfigDef.Type.STRING,
            null,
            Importance.HIGH,
            "The field with the business key, or FIELD#/json/pointer.")
        .define(
            VALUE_FIELD,
            ConfigDef.Type.STRING,
            null,
            Importance.HIGH,
            "The field with the value. The others become headers.")
        .define(
            CRC32_PARTITIONS,
            ConfigDef.Type.INT,
            0,
            ConfigDef.Range.atLeast(0),
            Importance.MEDIUM,
            "The topic's number of partitions, to place keys as librdkafka does. With 0, the worker's producer places them, by murmur2.")
        .define(
            MAX_RECORD_BYTES,
            ConfigDef.Type.INT,
            1 << 20,
            ConfigDef.Range.atLeast(1),
            Importance.LOW,
            "A larger entry stops the task. Keep it within the topic's max.message.bytes and the producer's max.request.size.")
        .define(
            ALLOW_KEYLESS,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Copy an entry that lacks the key field with no key.")
        .define(
            SKIP,
            ConfigDef.Type.LIST,
            "",
            Importance.LOW,
            "Ids of entries that cannot be copied and are to be left out.")
        .define(
            ACCEPT_MISSING,
            ConfigDef.Type.BOOLEAN,
            false,
            Importance.LOW,
            "Go on after trimming has overtaken the copy.");
  }

  TransportUrl url() {
    return url;
  }

  Mapping mapping() {
    return mapping;
  }

  List<String> streams() {
    return config.getList(STREAMS).stream().distinct().toList();
  }

  String topicOf(String stream) {
    return config.getString(TOPIC).replace(STREAM_NAME, stream);
  }

  int maxRecordBytes() {
    return config.getInt(MAX_RECORD_BYTES);
  }

  CopyOptions options() {
    return new CopyOptions(
        true,
        config.getBoolean(ALLOW_KEYLESS),
        Set.copyOf(config.getList(SKIP)),
        config.getBoolean(ACCEPT_MISSING));
  }

  /** Null leaves the choice to the producer. */
  @Nullable Integer partitionOf(byte @Nullable [] key) {
    int partitions = config.getInt(CRC32_PARTITIONS);
    return key != null && partitions == 0 ? null : Partitioner.CRC32.partitionOf(key, partitions);
  }

  /** All that decides what a copy of this stream looks like and where it goes. */
  String layoutOf(String stream) {
    return Stream.of(KEY_FIELD, VALUE_FIELD, CRC32_PARTITIONS)
        .map(name -> name + "=" + Objects.toString(config.values().get(name), ""))
        .collect(joining(" ", TOPIC + "=" + topicOf(stream) + " ", ""));
  }
}
