package dev.waybill.redis.streams;

import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.Sender;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Sends each message to its key's partition. Messages with no key take turns. */
final class PartitioningSender implements Sender {
  private final List<Sender> partitions;
  private final AtomicLong turn = new AtomicLong();

  PartitioningSender(List<Sender> partitions) {
    this.partitions = partitions;
  }

  @Override
  public void send(PendingPublish publish) {
    byte[] key = publish.message().key();
    int count = partitions.size();
    int number =
        key == null
            ? Math.floorMod(turn.getAndIncrement(), count)
            : Partition.numberFor(key, count);
    partitions.get(number).send(publish);
  }

  @Override
  public void close() {
    partitions.forEach(Sender::close);
  }
}
