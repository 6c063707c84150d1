package dev.waybill.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.migration.redis.RedisKey;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Request;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StreamReaderTest {
  @AutoClose private static final RedisBroker REDIS = LocalBrokers.forTests().redis(Map.of());
  private static final String URL = "redis-streams://" + REDIS.address();

  @AutoClose private final RedisServer server = RedisServer.open(URL);
  private final List<SourceRecord> records = new ArrayList<>();

  @Test
  void entryThatIsTooLargeStopsTheTaskWithItsIdUntilItIsSkipped() {
    server
        .send(
            "orders",
            Request.of("XADD", "orders", "1-0", "value", "a")
                .then("XADD", "orders", "2-0", "value", new byte[2000])
                .then("XADD", "orders", "3-0", "value", "c"))
        .join()
        .last();
    StreamReader stopping = reader(Map.of("max.record.bytes", "1000"));
    stopping.readInto(records);
    assertThatThrownBy(() -> stopping.readInto(records))
        .isInstanceOf(ConnectException.class)
        .hasMessageContainingAll("Entry 2-0", "'skip'");
    assertThatThrownBy(() -> reader(Map.of("key.field", "other")))
        .hasMessageContaining("began with");

    reader(Map.of("max.record.bytes", "1000", "skip", "2-0")).readInto(records);

    assertThat(records)
        .extracting(record -> new String((byte[]) record.value(), UTF_8))
        .containsExactly("a", "c");
  }

  @Test
  void toleranceThatWouldDropEntriesIsRefused() {
    assertThatThrownBy(() -> reader(Map.of("errors.tolerance", "all")))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("in silence");
  }

  /** A reader that resumes after the last record given out. */
  private StreamReader reader(Map<String, String> more) {
    Map<String, String> given = new HashMap<>(more);
    given.putAll(Map.of("redis.url", URL, "streams", "orders"));
    Stream.of("key", "value", "header")
        .forEach(
            part ->
                given.put(
                    part + ".converter", "org.apache.kafka.connect.converters.ByteArrayConverter"));
    ConnectorSettings settings = new ConnectorSettings(given);
    return new StreamReader(
        RedisKey.of(server, settings.url(), "orders"),
        "orders",
        settings,
        identity -> records.isEmpty() ? null : records.get(records.size() - 1).sourceOffset());
  }
}
