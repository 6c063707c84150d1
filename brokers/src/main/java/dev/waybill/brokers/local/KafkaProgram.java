package dev.waybill.brokers.local;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.process.Command;
import dev.waybill.brokers.process.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Makes the command that runs a Kafka node in a child JVM. */
record KafkaProgram(List<String> jvmOptions) {
  static final KafkaProgram QUICK_START = new KafkaProgram(Command.QUICK_START);
  static final KafkaProgram FULL_SPEED = new KafkaProgram(List.of("-XX:+UseParallelGC", "-Xms1g"));

  private static final List<String> COMMON_OPTIONS =
      List.of(
          "-Xmx1g",
          // Kafka folds the case of some names with the default locale.
          "-Duser.language=en",
          "-Dorg.slf4j.simpleLogger.showDateTime=true",
          "-Dorg.slf4j.simpleLogger.dateTimeFormat=HH:mm:ss.SSS",
          "-Dorg.slf4j.simpleLogger.showThreadName=false",
          "-Dorg.slf4j.simpleLogger.showShortLogName=true");

  Command command(Scratch scratch, String clusterId, Map<String, String> config) {
    try {
      Properties properties = new Properties();
      properties.putAll(config);
      Path file = scratch.path().resolve("server.properties");
      try (OutputStream out = Files.newOutputStream(file)) {
        properties.store(out, null);
      }
      List<String> options = new ArrayList<>(jvmOptions);
      options.addAll(COMMON_OPTIONS);
      String classPath = KafkaJars.get().classPath() + File.pathSeparator + copyMainClass(scratch);
      return Command.java(
          options, classPath, KafkaMain.class.getName(), List.of(file.toString(), clusterId));
    } catch (IOException e) {
      throw new BrokerException(
          "Could not write Kafka's files in %s: %s".formatted(scratch.path(), e.getMessage()), e);
    }
  }

  private static Path copyMainClass(Scratch scratch) throws IOException {
    String name = KafkaMain.class.getName().replace('.', '/') + ".class";
    Path classes = scratch.path().resolve("classes");
    Path copy = classes.resolve(name);
    Files.createDirectories(copy.getParent());
    try (InputStream main = requireNonNull(KafkaMain.class.getResourceAsStream("/" + name))) {
      Files.copy(main, copy);
    }
    return classes;
  }
}
