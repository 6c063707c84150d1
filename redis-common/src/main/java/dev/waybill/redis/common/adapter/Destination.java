package dev.waybill.redis.common.adapter;

import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.spi.PendingPublish;
import java.util.List;

/** The commands that publish to one key or channel. Called on the I/O thread. */
public interface Destination {
  /** The key or channel. */
  String key();

  /** Adds the commands for a batch to an empty request. */
  void write(List<PendingPublish> batch, Request request);

  /** Which of those commands decides the outcome of the message at this index. */
  default int commandOf(int message) {
    return message;
  }

  /** The receipt for a message whose command got this reply. */
  Receipt receipt(Reply reply);
}
