package dev.waybill.brokers;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;

/**
 * The configuration files of throwaway servers, wherever they run. A later layer overrides an
 * earlier one.
 */
public final class ServerConfig {
  private ServerConfig() {}

  /** The text of a redis.conf. */
  public static String redis(List<Map<String, String>> layers) {
    StringBuilder text = new StringBuilder();
    merge(Map.of("save", ""), layers)
        .forEach(
            (name, value) -> {
              if ((name + value).lines().count() > 1) {
                throw new IllegalArgumentException(
                    "The Redis setting '" + name + "' has a line break in it.");
              }
              text.append(name).append(' ').append(value.isEmpty() ? "\"\"" : value).append('\n');
            });
    return text.toString();
  }

  /** Quotes one argument for a redis.conf. */
  public static String quoted(String argument) {
    return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** The entries of a server.properties. */
  public static Map<String, String> kafka(List<Map<String, String>> layers) {
    Properties defaults = new Properties();
    try (InputStream file =
        requireNonNull(ServerConfig.class.getResourceAsStream("kafka.properties"))) {
      defaults.load(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return merge(
        defaults.stringPropertyNames().stream()
            .collect(Collectors.toMap(name -> name, defaults::getProperty)),
        layers);
  }

  /** Lays each layer over the defaults. */
  public static Map<String, String> merge(
      Map<String, String> defaults, List<Map<String, String>> layers) {
    Map<String, String> merged = new LinkedHashMap<>(defaults);
    layers.forEach(merged::putAll);
    return merged;
  }
}
