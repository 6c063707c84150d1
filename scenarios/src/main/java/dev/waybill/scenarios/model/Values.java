package dev.waybill.scenarios.model;

import dev.waybill.transport.spi.Setting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Values by name, each read through its one definition. */
public record Values(Map<String, String> texts) {
  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable(texts.get(setting.name()))
        .or(setting::defaultText)
        .map(text -> parse(setting, text));
  }

  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(
            () -> new IllegalArgumentException("A value for '" + setting.name() + "' is missing."));
  }

  /** Parses the text, with the setting's name in the refusal. */
  public static <T> T parse(Setting<T> setting, String text) {
    try {
      return setting.parse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Bad value for '" + setting.name() + "': " + e.getMessage(), e);
    }
  }

  public static Map<String, Setting<?>> byName(List<? extends Setting<?>> settings) {
    Map<String, Setting<?>> named = new LinkedHashMap<>();
    settings.forEach(setting -> named.put(setting.name(), setting));
    return Collections.unmodifiableMap(named);
  }

  /** One map in which each layer overrides those before it. */
  public static Map<String, String> layered(List<Map<String, String>> layers) {
    Map<String, String> merged = new LinkedHashMap<>();
    layers.forEach(merged::putAll);
    return Collections.unmodifiableMap(merged);
  }
}
