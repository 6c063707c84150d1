package dev.waybill.connect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.waybill.redis.streams.Partition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;

/** Copies Redis streams to Kafka. Each stream has one task, which is what keeps its order. */
public final class StreamSourceConnector extends SourceConnector {
  private Map<String, String> given = Map.of();

  /** Called by the worker. */
  public StreamSourceConnector() {}

  static String release() {
    return requireNonNullElse(
        StreamSourceConnector.class.getPackage().getImplementationVersion(), "development");
  }

  @Override
  public String version() {
    return release();
  }

  @Override
  public ConfigDef config() {
    return ConnectorSettings.definition();
  }

  @Override
  public Config validate(Map<String, String> settings) {
    Config result = super.validate(settings);
    try {
      var unused = new ConnectorSettings(settings);
    } catch (ConfigException e) {
      if (result.configValues().stream().allMatch(value -> value.errorMessages().isEmpty())) {
        result.configValues().stream()
            .filter(value -> value.name().equals(ConnectorSettings.STREAMS))
            .forEach(value -> value.addErrorMessage(e.getMessage()));
      }
    }
    return result;
  }

  @Override
  public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> settings) {
    return ExactlyOnceSupport.SUPPORTED;
  }

  @Override
  public void start(Map<String, String> settings) {
    given = new HashMap<>(settings);
  }

  @Override
  public Class<? extends Task> taskClass() {
    return StreamSourceTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    ConnectorSettings settings = new ConnectorSettings(given);
    int streams =
        (int)
            settings.streams().stream()
                .mapToLong(topic -> Partition.allOf(topic, settings.url()).size())
                .sum();
    int tasks = Math.min(maxTasks, streams);
    return IntStream.range(0, tasks)
        .mapToObj(
            task -> {
              Map<String, String> own = new HashMap<>(given);
              own.put(
                  ConnectorSettings.TASK_STREAMS,
                  IntStream.range(0, streams)
                      .filter(stream -> stream % tasks == task)
                      .mapToObj(Integer::toString)
                      .collect(joining(",")));
              return own;
            })
        .toList();
  }

  @Override
  public void stop() {}
}
