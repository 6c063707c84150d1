package dev.waybill.brokers.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Unpacks the broker's jars from the kafka-broker module into the user's cache folder, once. */
final class KafkaJars {
  private static final String RESOURCES = "/dev/waybill/kafkabroker/";
  private static @Nullable KafkaJars instance;

  private final Path folder;
  private final List<String> names;

  private KafkaJars(Path cache) throws IOException {
    String index;
    try (InputStream in = resource("classpath")) {
      index = new String(in.readAllBytes(), UTF_8);
    }
    names =
        Stream.of(index.strip().split(":")).map(entry -> entry.substring("./".length())).toList();
    // Names carry versions, so the index identifies the content.
    folder =
        Files.createDirectories(
            cache.resolve("kafka-" + UUID.nameUUIDFromBytes(index.getBytes(UTF_8))));
    unpack();
  }

  static synchronized KafkaJars get() {
    if (instance == null) {
      try {
        instance = new KafkaJars(userCache());
      } catch (IOException noUsableHome) {
        instance = inScratch();
      }
    }
    return instance;
  }

  String classPath() {
    return names.stream()
        .map(name -> folder.resolve(name).toString())
        .collect(Collectors.joining(File.pathSeparator));
  }

  private static Path userCache() throws IOException {
    String configured = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    Path cache =
        configured.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(configured);
    if (!cache.isAbsolute()) {
      throw new NoSuchFileException(cache.toString());
    }
    return cache.resolve("waybill");
  }

  private static KafkaJars inScratch() {
    try {
      return new KafkaJars(Scratch.create("jars").path());
    } catch (IOException e) {
      throw new BrokerException(
          "Could not unpack Kafka (%s). Set XDG_CACHE_HOME to a folder with 150 MB free."
              .formatted(e.getMessage()),
          e);
    }
  }

  private void unpack() throws IOException {
    try (FileChannel lock =
        FileChannel.open(
            folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      Path partial = folder.resolve("partial");
      for (String name : names) {
        if (Files.notExists(folder.resolve(name))) {
          try (InputStream jar = resource(name)) {
            Files.copy(jar, partial, StandardCopyOption.REPLACE_EXISTING);
          }
          Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
      }
    }
  }

  private static InputStream resource(String name) {
    InputStream resource = KafkaJars.class.getResourceAsStream(RESOURCES + name);
    if (resource == null) {
      throw new BrokerException(
          "Kafka's jars are missing. Put dev.waybill:kafka-broker on the class path.");
    }
    return resource;
  }
}
