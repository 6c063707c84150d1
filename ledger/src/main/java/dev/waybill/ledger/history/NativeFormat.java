package dev.waybill.ledger.history;

/**
 * The layout of one writer's file.
 *
 * <p>The header is 16 bytes, little-endian: the magic number, the version, and the length of the
 * file's whole records. A record is a tag (the kind's ordinal, perhaps with {@link #FLAG}) and
 * variable-length integers: the actor, the time since the last event, the id's distance from the
 * last id and, for a send, the key and how late it was. A {@link #DEFINE} record holds the group
 * and name of the file's next actor.
 */
final class NativeFormat {
  static final String SUFFIX = ".events";

  /** "WBHI". */
  static final int MAGIC = 0x49484257;

  static final int VERSION = 1;
  static final int LENGTH_AT = 8;
  static final int HEADER_BYTES = 16;

  static final int KIND_MASK = 0x0f;
  static final int DEFINE = 0x0f;
  static final int FLAG = 0x10;

  static final int MAX_NAME_BYTES = 1000;
  static final int MAX_RECORD_BYTES = 2048;

  private NativeFormat() {}

  /** Folds the sign into the lowest bit, so that small negative numbers stay short. */
  static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  static long unzigzag(long value) {
    return (value >>> 1) ^ -(value & 1);
  }
}
