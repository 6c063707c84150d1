package dev.waybill.scenarios.client;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where a client connects, and as whom.
 *
 * @param group absent for a broadcast subscriber and for a publisher
 */
public record Place(String url, String topic, @Nullable String group, String name)
    implements Serializable {
  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return name + " on " + topic;
  }
}
