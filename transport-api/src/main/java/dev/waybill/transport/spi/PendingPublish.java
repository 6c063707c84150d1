package dev.waybill.transport.spi;

import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.PublishException.Outcome;
import dev.waybill.transport.Receipt;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A publish in flight, which is also the future that its caller holds.
 *
 * <p>An adapter ends it with {@link #confirm}, {@link #reject} or {@link #unknown}, never with the
 * future's own methods. The first outcome counts. The batch forms free the window in one step.
 */
public final class PendingPublish extends CompletableFuture<Receipt> {
  /** The publisher's account of what is in flight. Adapters have no use for it. */
  public interface Account {
    /** Called before the future fails. */
    void failed(PublishException failure);

    /** Called after the futures have completed. */
    void settled(int messages, long bytes);
  }

  private static final AtomicIntegerFieldUpdater<PendingPublish> SETTLED =
      AtomicIntegerFieldUpdater.newUpdater(PendingPublish.class, "settled");

  private final Message message;
  private final Account account;

  /** Taken on the caller's thread, since the one that settles has the message in no cache. */
  private final long size;

  // Not isDone(): a caller who cancels the future has not taken the message off the wire.
  @SuppressWarnings("UnusedVariable")
  private volatile int settled;

  public PendingPublish(Message message, Account account) {
    this.message = message;
    this.account = account;
    this.size = message.size();
  }

  public Message message() {
    return message;
  }

  /** The broker has it. */
  public void confirm(Receipt receipt) {
    if (SETTLED.compareAndSet(this, 0, 1)) {
      complete(receipt);
      account.settled(1, size);
    }
  }

  /** The broker certainly does not have it. {@code why} is a sentence without secrets. */
  public void reject(String why, @Nullable Throwable cause) {
    rejectAll(List.of(this), why, cause);
  }

  /** The broker may have it. {@code why} is a sentence without secrets. */
  public void unknown(String why, @Nullable Throwable cause) {
    unknownAll(List.of(this), why, cause);
  }

  /** Confirms each with the receipt for its index. */
  public static void confirmAll(List<PendingPublish> batch, IntFunction<Receipt> receipts) {
    settleAll(batch, (publish, index) -> publish.complete(receipts.apply(index)));
  }

  public static void rejectAll(List<PendingPublish> batch, String why, @Nullable Throwable cause) {
    failAll(batch, new PublishException(Outcome.REJECTED, why, cause));
  }

  public static void unknownAll(List<PendingPublish> batch, String why, @Nullable Throwable cause) {
    failAll(batch, new PublishException(Outcome.UNKNOWN, why, cause));
  }

  private static void failAll(List<PendingPublish> batch, PublishException failure) {
    settleAll(
        batch,
        (publish, index) -> {
          publish.account.failed(failure);
          publish.completeExceptionally(failure);
        });
  }

  private static void settleAll(
      List<PendingPublish> batch, ObjIntConsumer<PendingPublish> outcome) {
    int next = 0;
    while (next < batch.size()) {
      Account account = batch.get(next).account;
      int messages = 0;
      long bytes = 0;
      for (; next < batch.size() && batch.get(next).account == account; next++) {
        PendingPublish publish = batch.get(next);
        if (SETTLED.compareAndSet(publish, 0, 1)) {
          outcome.accept(publish, next);
          messages++;
          bytes += publish.size;
        }
      }
      account.settled(messages, bytes);
    }
  }
}
