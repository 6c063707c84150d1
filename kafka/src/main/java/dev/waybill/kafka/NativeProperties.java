package dev.waybill.kafka;

import dev.waybill.transport.spi.Names;
import dev.waybill.transport.spi.TransportUrl;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** The Kafka client properties that a user gave, in the URL or in a file, checked. */
final class NativeProperties {
  private static final List<ConfigDef> DEFINITIONS =
      List.of(
          ProducerConfig.configDef(), ConsumerConfig.configDef(), AdminClientConfig.configDef());

  /** What the adapter must decide, and why. A file made for other clients may still have them. */
  private static final Map<String, String> RESERVED =
      Map.of(
          "bootstrap.servers", "the servers are those of the URL",
          "group.id", "the group is named by each subscription",
          "enable.auto.commit", "offsets are committed only after handling",
          "transactional.id", "publishes are not transactional",
          "key.serializer", "keys are bytes",
          "key.deserializer", "keys are bytes",
          "value.serializer", "values are bytes",
          "value.deserializer", "values are bytes");

  private NativeProperties() {}

  static boolean isKnown(String name) {
    return DEFINITIONS.stream().anyMatch(definition -> definition.names().contains(name));
  }

  /** The file's properties. Names that Kafka does not know stay, since plug-ins read them. */
  static Map<String, String> inFile(TransportUrl url) {
    Map<String, String> given = new HashMap<>();
    url.find(KafkaSettings.PROPERTIES)
        .map(NativeProperties::load)
        .ifPresent(
            file ->
                file.stringPropertyNames()
                    .forEach(name -> given.put(name, file.getProperty(name))));
    given.keySet().removeAll(RESERVED.keySet());
    given.forEach((name, value) -> checkValue(name, value, url.get(KafkaSettings.PROPERTIES)));
    return given;
  }

  static Map<String, String> inUrl(TransportUrl url) {
    url.passThrough()
        .forEach(
            (name, value) -> {
              checkName(name, value, url);
              checkValue(name, value, url);
            });
    return url.passThrough();
  }

  private static Properties load(Path file) {
    try {
      Properties properties = new Properties();
      // ISO 8859-1, as Kafka's own tools read it, and so a UTF-8 byte order mark is three
      // characters.
      String text = Files.readString(file, StandardCharsets.ISO_8859_1);
      properties.load(new StringReader(text.replaceFirst("^\u00ef\u00bb\u00bf", "")));
      if (text.indexOf('\0') >= 0) {
        throw new IOException("it is UTF-16 or binary");
      }
      return properties;
    } catch (IOException | IllegalArgumentException e) {
      String why = e instanceof NoSuchFileException ? "there is no such file" : e.toString();
      throw new IllegalArgumentException(
          "Cannot read properties="
              + file
              + ": "
              + why
              + ". Give the path of a Kafka client.properties file.",
          e);
    }
  }

  private static void checkName(String name, String value, TransportUrl url) {
    if (RESERVED.containsKey(name)
        && !(name.equals("enable.auto.commit") && value.equals("false"))) {
      throw new IllegalArgumentException(
          "The setting '"
              + name
              + "' cannot be used in "
              + url
              + ": "
              + RESERVED.get(name)
              + ". Remove it.");
    }
    if (!isKnown(name)) {
      Set<String> known = new TreeSet<>();
      DEFINITIONS.forEach(definition -> known.addAll(definition.names()));
      throw new IllegalArgumentException(
          "Unknown setting '"
              + name
              + "' in "
              + url
              + ". "
              + Names.didYouMean(name, known)
              + " A plug-in's own properties go in properties=FILE.");
    }
  }

  private static void checkValue(String name, String value, Object where) {
    if (value.contains("${")) {
      return; // A config provider fills it in later.
    }
    for (ConfigDef definition : DEFINITIONS) {
      ConfigDef.ConfigKey key = definition.configKeys().get(name);
      if (key == null) {
        continue;
      }
      try {
        Object parsed = ConfigDef.parseType(name, value, key.type);
        if (key.validator != null) {
          key.validator.ensureValid(name, parsed);
        }
      } catch (ConfigException e) {
        throw new IllegalArgumentException(
            "Bad setting '" + name + "' in " + where + ": " + e.getMessage() + ".", e);
      }
    }
  }
}
