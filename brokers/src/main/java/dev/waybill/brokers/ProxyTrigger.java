package dev.waybill.brokers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.brokers.FaultProxy.Direction;
import io.netty.buffer.ByteBuf;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Looks for a text in a proxy's traffic, also where it straddles two reads. */
final class ProxyTrigger {
  private final Direction watched;
  private final Direction dropped;
  // In ISO-8859-1 a character is a byte, so String's search serves for bytes.
  private final String pattern;
  private final Map<ProxyPipe, String> tails = new HashMap<>();
  private final CompletableFuture<Void> firstDrop = new CompletableFuture<>();

  ProxyTrigger(Direction watched, String text, Direction dropped) {
    this.watched = watched;
    this.dropped = dropped;
    this.pattern = new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  boolean sees(ProxyPipe pipe, ByteBuf bytes) {
    if (pipe.direction() != watched) {
      return false;
    }
    String window = tails.getOrDefault(pipe, "") + bytes.toString(ISO_8859_1);
    tails.put(pipe, window.substring(Math.max(0, window.length() - pattern.length())));
    return window.contains(pattern);
  }

  Direction dropped() {
    return dropped;
  }

  void noteDrop() {
    firstDrop.complete(null);
  }

  /** Completes on another thread, so that a callback may call the proxy. */
  CompletableFuture<Void> firstDrop() {
    return firstDrop.thenRunAsync(() -> {});
  }
}
