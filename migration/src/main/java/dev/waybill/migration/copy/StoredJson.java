package dev.waybill.migration.copy;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The format of what a migration keeps on the brokers: JSON with a version in {@code format}. */
public final class StoredJson {
  public static final int FORMAT = 1;
  private static final JsonMapper JSON = new JsonMapper();

  private StoredJson() {}

  public static byte[] write(Object state) {
    return JSON.writeValueAsBytes(state);
  }

  /** {@code where} names the key or topic, for the error. */
  public static <T> T read(byte[] bytes, Class<T> type, String where) {
    try {
      JsonNode tree = JSON.readTree(bytes);
      int format = tree.path("format").asInt(0);
      if (format > FORMAT) {
        throw new IllegalArgumentException(
            "The migration state in "
                + where
                + " has format "
                + format
                + ", and this Waybill reads only format "
                + FORMAT
                + ". Upgrade it.");
      }
      if (format == FORMAT) {
        return JSON.treeToValue(tree, type);
      }
    } catch (JacksonException e) {
      throw notOurs(where, e);
    }
    throw notOurs(where, null);
  }

  private static IllegalArgumentException notOurs(String where, @Nullable Throwable cause) {
    return new IllegalArgumentException(
        where
            + " holds something that is not Waybill's migration state. Restore it, or copy to a new topic with --to-topic.",
        cause);
  }
}
