package dev.waybill.brokers;

import java.util.Map;

/** The ways in which Redis keeps its data, as overrides for {@link BrokerSource#redis(Map)}. */
public enum RedisPersistence {
  NONE("", "no", "everysec"),
  /** Redis's own default. Its first timed snapshot is a minute away, so a short run sends SAVE. */
  SNAPSHOT("3600 1 300 100 60 10000", "no", "everysec"),
  AOF_ALWAYS("", "yes", "always"),
  AOF_EVERYSEC("", "yes", "everysec"),
  AOF_UNSYNCED("", "yes", "no");

  private final String save;
  private final String appendOnly;
  private final String sync;

  RedisPersistence(String save, String appendOnly, String sync) {
    this.save = save;
    this.appendOnly = appendOnly;
    this.sync = sync;
  }

  public Map<String, String> config() {
    return Map.of("save", save, "appendonly", appendOnly, "appendfsync", sync);
  }
}
