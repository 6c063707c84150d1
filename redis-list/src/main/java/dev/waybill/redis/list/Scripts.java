package dev.waybill.redis.list;

import dev.waybill.redis.common.connection.Script;

/** The scripts, and the files that make up each. Each file says what it takes and returns. */
final class Scripts {
  private static final String SESSION = "session.lua";
  private static final String RECOVERY = "recovery.lua";

  static final Script JOIN = of("group.lua", SESSION, RECOVERY, "join.lua");
  static final Script POP_JOIN = of("group.lua", "pop-join.lua");
  static final Script POP_RETURN = of("pop-return.lua");
  static final Script SWEEP = of(SESSION, RECOVERY, "sweep.lua");
  static final Script TAKE = of(SESSION, "take.lua");
  static final Script SETTLE = of(SESSION, "settle.lua");
  static final Script LEAVE = of(SESSION, "leave.lua");
  static final Script DELETE = of(SESSION, "delete.lua");
  static final Script STATE = Script.loadReadOnly(Scripts.class, SESSION, "state.lua");

  private Scripts() {}

  private static Script of(String... files) {
    return Script.load(Scripts.class, files);
  }
}
