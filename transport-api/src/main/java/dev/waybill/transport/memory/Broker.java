package dev.waybill.transport.memory;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The topics of one in-memory broker. Its monitor guards them all, and signals every change. */
final class Broker {
  private final Map<String, Log> logs = new LinkedHashMap<>();

  Log log(String topic) {
    return logs.computeIfAbsent(topic, Log::new);
  }

  Optional<Log> find(String topic) {
    return Optional.ofNullable(logs.get(topic));
  }

  Collection<Log> logs() {
    return logs.values();
  }
}
