package dev.waybill.brokers.local;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A redis-server or valkey-server that is new enough. */
record RedisProgram(Path path) {
  private static final int OLDEST_MAJOR_VERSION = 7;
  private static final Pattern VERSION = Pattern.compile(" v=((\\d+)\\.\\S+)");
  private static final String REMEDY =
      "Install Redis 7.0 or newer ('apt-get install redis-server' or 'brew install redis'), or name one with --redis-server PATH.";

  static RedisProgram onPath() {
    return at(
        Command.find("redis-server")
            .or(() -> Command.find("valkey-server"))
            .orElseThrow(
                () ->
                    new BrokerException(
                        "Neither redis-server nor valkey-server is on PATH. " + REMEDY)));
  }

  static RedisProgram at(Path path) {
    if (!Files.isRegularFile(path) || !Files.isExecutable(path)) {
      throw new BrokerException(path + " is not a program. " + REMEDY);
    }
    Matcher version;
    try {
      version =
          VERSION.matcher(
              Command.of(List.of(path.toAbsolutePath().toString(), "--version"))
                  .output(Duration.ofSeconds(20)));
    } catch (IOException e) {
      throw new BrokerException(e.getMessage() + ". " + REMEDY, e);
    }
    if (!version.find()) {
      throw new BrokerException(path + " is not a Redis server. " + REMEDY);
    }
    if (Integer.parseInt(version.group(2)) < OLDEST_MAJOR_VERSION) {
      throw new BrokerException(path + " is Redis " + version.group(1) + ". " + REMEDY);
    }
    return new RedisProgram(path.toAbsolutePath());
  }

  Command command(Path config, List<String> flags) {
    return Command.of(
        Stream.concat(Stream.of(path.toString(), config.toString()), flags.stream()).toList());
  }
}
