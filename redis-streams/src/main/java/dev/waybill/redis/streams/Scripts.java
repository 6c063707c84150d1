package dev.waybill.redis.streams;

import dev.waybill.redis.common.connection.Script;

/** The scripts, and the files that make up each. Each file says what it takes and returns. */
final class Scripts {
  private static final String STREAM = "stream.lua";
  private static final String GROUPS = "groups.lua";
  private static final String CURSOR = "cursor.lua";

  static final Script EXTENT = Script.loadReadOnly(Scripts.class, STREAM, "extent.lua");
  static final Script DELETE = of(STREAM, "delete.lua");
  static final Script REWIND = of(STREAM, GROUPS, "rewind.lua");
  static final Script TRIM_ACKNOWLEDGED = of(STREAM, "trim-acknowledged.lua");

  static final Script GROUP_JOIN = of(STREAM, GROUPS, "group-join.lua");
  static final Script GROUP_SWEEP = of(STREAM, GROUPS, "group-sweep.lua");
  static final Script GROUP_REDELIVER = of(STREAM, GROUPS, "group-redeliver.lua");
  static final Script GROUP_MISSED = of(STREAM, "group-missed.lua");
  static final Script GROUP_RENEW = of(STREAM, GROUPS, "group-renew.lua");
  static final Script GROUP_RELEASE = of(STREAM, GROUPS, "group-release.lua");
  static final Script GROUP_LEAVE = of(STREAM, GROUPS, "group-leave.lua");

  static final Script CURSOR_ACQUIRE = of(STREAM, GROUPS, CURSOR, "cursor-acquire.lua");
  static final Script CURSOR_HOLD = of(STREAM, CURSOR, "cursor-hold.lua", "extent.lua");
  static final Script CURSOR_SAVE = of(STREAM, CURSOR, "cursor-save.lua");
  static final Script CURSOR_LEAVE = of(CURSOR, "cursor-leave.lua");

  private Scripts() {}

  private static Script of(String... files) {
    return Script.load(Scripts.class, files);
  }
}
