package dev.waybill.brokers;

import dev.waybill.brokers.FaultProxy.Cut;
import dev.waybill.brokers.FaultProxy.Direction;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * One direction of a link. It reads no faster than the other side takes, so a stalled client stalls
 * the server.
 */
// A failed socket operation closes its channel, which the pipes see.
@SuppressWarnings("FutureReturnValueIgnored")
final class ProxyPipe extends ChannelInboundHandlerAdapter {
  private static final int MOST_DELAYED_BYTES = 1 << 20;

  private record Delayed(ByteBuf bytes, long dueNanos) {}

  private final ProxyLink link;
  private final Direction direction;
  private final Channel source;
  private final Channel sink;
  private final ProxyFaults faults;
  private final ProxyMeter meter;
  private final Queue<Delayed> delayed = new ArrayDeque<>();
  private final List<ProxyTrigger> awaitingDrop = new ArrayList<>();
  private int delayedBytes;
  private boolean losing;
  private boolean abandoned;
  private boolean sourceEnded;
  private Cut ending = Cut.FIN;

  ProxyPipe(
      ProxyLink link,
      Direction direction,
      Channel source,
      Channel sink,
      ProxyFaults faults,
      ProxyMeter meter) {
    this.link = link;
    this.direction = direction;
    this.source = source;
    this.sink = sink;
    this.faults = faults;
    this.meter = meter;
  }

  Direction direction() {
    return direction;
  }

  boolean losing() {
    return losing;
  }

  /** Forwards nothing more, since the link has been cut. */
  void abandon() {
    abandoned = true;
    delayed.forEach(held -> held.bytes().release());
    delayed.clear();
    adjustReading();
  }

  void adjustReading() {
    boolean room = sink.isWritable() && delayedBytes < MOST_DELAYED_BYTES;
    source.config().setAutoRead(room || abandoned || link.silent());
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    if (abandoned) {
      bytes.release();
      return;
    }
    for (ProxyTrigger trigger : faults.fire(this, bytes)) {
      ProxyPipe victim = link.pipe(trigger.dropped());
      victim.losing = true;
      victim.awaitingDrop.add(trigger);
    }
    losing |= link.silent() || faults.drops(direction);
    if (losing) {
      discard(bytes);
    } else {
      forward(bytes);
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    link.pipe(direction == Direction.TO_SERVER ? Direction.TO_CLIENT : Direction.TO_SERVER)
        .adjustReading();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    sourceEnded = true;
    link.sideClosed();
    passOnEnding();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    ending = Cut.RST;
    context.close();
  }

  private void discard(ByteBuf bytes) {
    meter.dropped(bytes.readableBytes());
    bytes.release();
    awaitingDrop.forEach(ProxyTrigger::noteDrop);
    awaitingDrop.clear();
  }

  private void forward(ByteBuf bytes) {
    meter.forwarded(direction, bytes.readableBytes());
    delayed.add(new Delayed(bytes, System.nanoTime() + faults.nextDelayNanos()));
    delayedBytes += bytes.readableBytes();
    if (delayed.size() == 1) {
      writeWhatIsDue();
    } else {
      adjustReading();
    }
  }

  /** Only the head of the queue has a timer, so that nothing overtakes it. */
  private void writeWhatIsDue() {
    for (Delayed head = delayed.peek(); head != null; head = delayed.peek()) {
      long waitNanos = head.dueNanos() - System.nanoTime();
      if (waitNanos > 0) {
        source.eventLoop().schedule(this::writeWhatIsDue, waitNanos, TimeUnit.NANOSECONDS);
        break;
      }
      delayed.remove();
      delayedBytes -= head.bytes().readableBytes();
      sink.writeAndFlush(head.bytes());
    }
    adjustReading();
    passOnEnding();
  }

  private void passOnEnding() {
    if (sourceEnded && delayed.isEmpty() && !abandoned && !link.silent()) {
      sink.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(unused -> link.cut(ending));
    }
  }
}
