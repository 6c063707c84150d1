package dev.waybill.connect;

import static java.util.Objects.requireNonNull;

import dev.waybill.kafka.Deadline;
import dev.waybill.migration.redis.RedisKey;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.streams.Partition;
import dev.waybill.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;

/** Reads its share of the streams in turn. */
public final class StreamSourceTask extends SourceTask {
  private static final Duration IDLE_WAIT = Duration.ofMillis(25);
  private static final Duration RETRY_WAIT = Duration.ofSeconds(1);
  private static final System.Logger LOG = System.getLogger(StreamSourceTask.class.getName());

  private @Nullable ConnectorSettings settings;
  private String share = "";
  private @Nullable RedisServer server;
  private List<StreamReader> readers = List.of();

  /** Called by the worker. */
  public StreamSourceTask() {}

  @Override
  public String version() {
    return StreamSourceConnector.release();
  }

  @Override
  public void start(Map<String, String> given) {
    settings = new ConnectorSettings(given);
    share = requireNonNull(given.get(ConnectorSettings.TASK_STREAMS));
    server = RedisServer.open(settings.url());
  }

  @Override
  public List<SourceRecord> poll() {
    List<SourceRecord> records = new ArrayList<>();
    Duration wait = IDLE_WAIT;
    try {
      if (readers.isEmpty()) {
        readers = openReaders(requireNonNull(settings), requireNonNull(server));
      }
      readers.forEach(reader -> reader.readInto(records));
    } catch (TransportException e) {
      // Not thrown: the readers before the one that failed have moved on, so their records must go
      // out.
      LOG.log(System.Logger.Level.WARNING, "Trying again: " + e.getMessage());
      wait = RETRY_WAIT;
    }
    if (records.isEmpty()) {
      Deadline.after(wait).await();
    }
    return records;
  }

  @Override
  public void stop() {
    if (server != null) {
      server.close();
    }
  }

  private List<StreamReader> openReaders(ConnectorSettings chosen, RedisServer redis) {
    List<Partition> all =
        chosen.streams().stream()
            .flatMap(topic -> Partition.allOf(topic, chosen.url()).stream())
            .toList();
    return Stream.of(share.split(",", -1))
        .map(index -> all.get(Integer.parseInt(index)))
        .map(
            stream ->
                new StreamReader(
                    RedisKey.of(redis, chosen.url(), stream.stream()),
                    stream.topic(),
                    chosen,
                    context.offsetStorageReader()::offset))
        .toList();
  }
}
