package dev.waybill.brokers;

import dev.waybill.brokers.FaultProxy.Direction;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** The faults that apply to all of a proxy's connections. Only the proxy's thread uses it. */
final class ProxyFaults {
  private final Set<Direction> dropped = EnumSet.noneOf(Direction.class);
  private final List<ProxyTrigger> triggers = new ArrayList<>();
  private boolean newLinksSilent;
  private long delayNanos;
  private long jitterNanos;

  void drop(Direction direction) {
    dropped.add(direction);
  }

  boolean drops(Direction direction) {
    return dropped.contains(direction);
  }

  void silenceNewLinks() {
    newLinksSilent = true;
  }

  boolean silencesNewLinks() {
    return newLinksSilent;
  }

  void delay(Duration delay, Duration jitter) {
    delayNanos = delay.toNanos();
    jitterNanos = jitter.toNanos();
  }

  long nextDelayNanos() {
    return delayNanos + (jitterNanos > 0 ? ThreadLocalRandom.current().nextLong(jitterNanos) : 0);
  }

  void arm(ProxyTrigger trigger) {
    triggers.add(trigger);
  }

  /** Returns the triggers that these bytes set off, and disarms them. */
  List<ProxyTrigger> fire(ProxyPipe pipe, ByteBuf bytes) {
    if (triggers.isEmpty()) {
      return List.of();
    }
    List<ProxyTrigger> fired =
        triggers.stream().filter(trigger -> trigger.sees(pipe, bytes)).toList();
    triggers.removeAll(fired);
    return fired;
  }

  void clear() {
    dropped.clear();
    triggers.clear();
    newLinksSilent = false;
    delay(Duration.ZERO, Duration.ZERO);
  }
}
