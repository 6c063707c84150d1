package dev.waybill.transport.spi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;

/** A URL whose settings have been checked against a provider's definitions. */
public final class TransportUrl {
  /** What a topic's name gains to name its dead letters. */
  public static final String DEAD_SUFFIX = ".dead";

  private static final String TOPIC_PREFIX = "topic.";

  /** A server's address. An IPv6 name has no brackets. */
  public record Host(String name, OptionalInt port) {
    @Override
    public String toString() {
      return (name.contains(":") ? "[" + name + "]" : name)
          + (port.isPresent() ? ":" + port.getAsInt() : "");
    }
  }

  private final UrlParts parts;
  private final Map<String, Setting<?>> definitions = new LinkedHashMap<>();
  private final Map<String, String> passThrough = new LinkedHashMap<>();

  private TransportUrl(UrlParts parts, TransportProvider provider) {
    this.parts = parts;
    CommonSettings.and(provider).forEach(setting -> definitions.put(setting.name(), setting));
    parts.query().forEach((name, text) -> accept(name, text, provider));
  }

  /** Throws {@link IllegalArgumentException} for a malformed URL or an unknown or bad setting. */
  public static TransportUrl parse(String url, TransportProvider provider) {
    return new TransportUrl(UrlParts.of(url), provider);
  }

  /** The scheme of a URL whose provider is not yet known. */
  public static String schemeOf(String url) {
    return UrlParts.of(url).scheme();
  }

  public String scheme() {
    return parts.scheme();
  }

  /** The servers, which may be none. */
  public List<Host> hosts() {
    return parts.hosts();
  }

  public Optional<String> user() {
    return parts.user();
  }

  public Optional<String> password() {
    return parts.password();
  }

  /** What follows the servers, without its leading slash; often empty. */
  public String path() {
    return parts.path();
  }

  /** The value given, or else the provider's default, for a setting that has one. */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    this + " needs the setting '" + setting.name() + "'."));
  }

  /** The value given, or else the provider's default, if there is either. */
  public <T> Optional<T> find(Setting<T> setting) {
    return textOf(definitions.getOrDefault(setting.name(), setting)).map(setting::parse);
  }

  /** Whether the URL itself gives this setting. */
  public boolean isSet(Setting<?> setting) {
    return parts.query().containsKey(setting.name());
  }

  /** The names that {@link TransportProvider#passesThrough} accepted, with their values. */
  public Map<String, String> passThrough() {
    return Collections.unmodifiableMap(passThrough);
  }

  /** The broker's name for an application's topic. Dead letters follow their topic's mapping. */
  public String brokerTopic(String topic) {
    String mapped = parts.query().get(TOPIC_PREFIX + topic);
    if (mapped != null) {
      return mapped;
    }
    return topic.endsWith(DEAD_SUFFIX)
        ? brokerTopic(topic.substring(0, topic.length() - DEAD_SUFFIX.length())) + DEAD_SUFFIX
        : topic;
  }

  /** Every setting that has a value, given or default, with secrets hidden. */
  public Map<String, String> effectiveSettings() {
    Map<String, String> settings = new LinkedHashMap<>();
    definitions.forEach(
        (name, setting) -> textOf(setting).ifPresent(text -> settings.put(name, text)));
    settings.putAll(parts.query());
    settings.replaceAll((name, text) -> isSecret(name) ? "***" : text);
    return Collections.unmodifiableMap(settings);
  }

  /** The URL with the settings that it gives, and with secrets hidden. */
  public String withSettings() {
    Map<String, String> shown = effectiveSettings();
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    parts.query().keySet().forEach(name -> query.add(name + "=" + shown.get(name)));
    return toString() + query;
  }

  /** The URL without its password and its settings, fit for any message. */
  @Override
  public String toString() {
    return parts.toString();
  }

  private Optional<String> textOf(Setting<?> setting) {
    return Optional.ofNullable(parts.query().get(setting.name())).or(setting::defaultText);
  }

  private boolean isSecret(String name) {
    Setting<?> setting = definitions.get(name);
    return setting != null
        ? setting.isSecret()
        : passThrough.containsKey(name) && Setting.soundsSecret(name);
  }

  private void accept(String name, String text, TransportProvider provider) {
    Setting<?> setting =
        name.startsWith(TOPIC_PREFIX) ? CommonSettings.TOPIC : definitions.get(name);
    if (setting != null) {
      check(name, text, setting);
    } else if (provider.passesThrough(name)) {
      passThrough.put(name, text);
    } else if (password().isEmpty()
        && parts.query().values().stream().anyMatch(value -> value.contains("@"))) {
      // The "name" may be the rest of a password with a ? in it, which must not be quoted.
      throw new IllegalArgumentException(
          "The URL has an unknown setting and an @ after a ?. Check the names, and write %3F for ? in a password.");
    } else {
      throw new IllegalArgumentException(
          "Unknown setting '"
              + name
              + "' in "
              + this
              + ". "
              + Names.didYouMean(name, definitions.keySet()));
    }
  }

  private void check(String name, String text, Setting<?> setting) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException(
          "The setting '"
              + name
              + "' in "
              + this
              + " has no value. Write "
              + name
              + "=VALUE ("
              + setting.type()
              + ").");
    }
    try {
      setting.parse(text);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Bad setting '" + name + "' in " + this + ": " + e.getMessage(), e);
    }
  }
}
