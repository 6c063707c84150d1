package dev.waybill.redis.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.Setting;
import java.lang.System.Logger.Level;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Fits a message into the one string that a channel or a List carries.
 *
 * <p>Version 1 is the bytes {@code F7 'W' 'B' 01}, the key, the number of headers, each header's
 * name and value, and the message's value. Numbers are 32-bit big-endian, each string follows its
 * length, and a missing key has length -1. No UTF-8 text contains the byte F7.
 */
public enum Envelope {
  /** The bare value, unless there is a key or a header or the value starts like an envelope. */
  AUTO,
  /** Always the bare value. */
  NONE;

  public static final Setting<Envelope> SETTING =
      Setting.choice(
          "envelope",
          AUTO,
          "With none, only the value is sent, for other clients to read: keys and headers are dropped.");

  private static final byte[] MAGIC = {(byte) 0xF7, 'W', 'B'};
  private static final byte VERSION = 1;
  private static final int NO_KEY = -1;
  private static final AtomicBoolean WARNED_OF_NEWER = new AtomicBoolean();

  /** The string to send, which is the value itself where no envelope is needed. */
  public byte[] encode(Message message) {
    byte[] key = message.key();
    List<Header> headers = message.headers();
    if (this == NONE || (key == null && headers.isEmpty() && !hasMagic(message.value()))) {
      return message.value();
    }
    byte[][] names = new byte[headers.size()][];
    int size = MAGIC.length + 1 + 3 * Integer.BYTES + message.value().length;
    for (int i = 0; i < names.length; i++) {
      names[i] = headers.get(i).name().getBytes(UTF_8);
      size += 2 * Integer.BYTES + names[i].length + headers.get(i).value().length;
    }
    ByteBuffer out = ByteBuffer.allocate(size + (key == null ? 0 : key.length));
    out.put(MAGIC).put(VERSION);
    if (key == null) {
      out.putInt(NO_KEY);
    } else {
      put(out, key);
    }
    out.putInt(names.length);
    for (int i = 0; i < names.length; i++) {
      put(out, names[i]);
      put(out, headers.get(i).value());
    }
    put(out, message.value());
    return out.array();
  }

  /** The message in a string. Whatever is not a whole, valid envelope is a bare value. */
  public Message decode(byte[] string) {
    if (this == NONE || !hasMagic(string) || string.length == MAGIC.length) {
      return Message.of(string);
    }
    byte version = string[MAGIC.length];
    if (version != VERSION) {
      warnOnceOf(version);
      return Message.of(string);
    }
    try {
      ByteBuffer in = ByteBuffer.wrap(string).position(MAGIC.length + 1);
      Message message = read(in);
      return in.hasRemaining() ? Message.of(string) : message;
    } catch (BufferUnderflowException | CharacterCodingException malformed) {
      return Message.of(string);
    }
  }

  private static Message read(ByteBuffer in) throws CharacterCodingException {
    int keyLength = in.getInt();
    byte[] key = keyLength == NO_KEY ? null : take(in, keyLength);
    List<Header> headers = new ArrayList<>();
    for (long left = Integer.toUnsignedLong(in.getInt()); left > 0; left--) {
      String name = UTF_8.newDecoder().decode(ByteBuffer.wrap(take(in, in.getInt()))).toString();
      headers.add(new Header(name, take(in, in.getInt())));
    }
    return Message.of(key, take(in, in.getInt()), headers);
  }

  private static byte[] take(ByteBuffer in, int length) {
    // Checked before allocating, since the length may be anything.
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static void put(ByteBuffer out, byte[] bytes) {
    out.putInt(bytes.length).put(bytes);
  }

  private static boolean hasMagic(byte[] bytes) {
    return bytes.length >= MAGIC.length
        && bytes[0] == MAGIC[0]
        && bytes[1] == MAGIC[1]
        && bytes[2] == MAGIC[2];
  }

  private static void warnOnceOf(byte version) {
    if (WARNED_OF_NEWER.compareAndSet(false, true)) {
      System.getLogger(Envelope.class.getName())
          .log(
              Level.WARNING,
              "A message starts like a version {0} envelope, and this Waybill reads only version 1."
                  + " Such messages are delivered raw. If a newer Waybill wrote it, upgrade this one.",
              Byte.toUnsignedInt(version));
    }
  }
}
