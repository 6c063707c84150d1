package dev.waybill.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Handler;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.Subscriber;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

/** Rules 5 to 10: a subscription keeps its meaning or is refused. */
public abstract class SubscribingContract extends PublishingContract {
  SubscribingContract() {}

  @Test
  final void rule05MembersOfAGroupSplitTheMessages() {
    Transport transport = open("batch=5");
    String topic = newTopic();
    Subscription shared = Subscription.shared(topic, GROUP);
    if (refusedWithout(Guarantee.SHARED, transport, () -> transport.receiver(shared))) {
      return;
    }
    Queue<String> handled = new ConcurrentLinkedQueue<>();
    Handler record = delivery -> handled.add(delivery.message().text());
    List<Subscriber> members =
        List.of(transport.subscribe(shared, record), open("batch=5").subscribe(shared, record));

    publishAll(
        transport, topic, numbers(0, 60).stream().map(text -> Message.of(text, text)).toList());

    eventually("all are handled", () -> handled.containsAll(numbers(0, 60)));
    members.forEach(Subscriber::close);
    assertThat(handled).containsExactlyInAnyOrderElementsOf(numbers(0, 60));
  }

  @Test
  final void rule06EachGroupGetsEverything() {
    Transport transport = open();
    String topic = newTopic();
    Receiver first = transport.receiver(consumerOf(transport, topic));
    Subscription other = Subscription.shared(topic, "shipping");
    if (!refusedWithout(Guarantee.MULTIPLE_GROUPS, transport, () -> open().receiver(other))) {
      assertEachGetsEverything(transport, topic, first, open().receiver(other));
    }
  }

  @Test
  final void rule07EachBroadcastSubscriberGetsEverythingFromThenOn() {
    Transport transport = open();
    String topic = newTopic();
    Subscription broadcast = Subscription.broadcast(topic);
    if (!refusedWithout(Guarantee.BROADCAST, transport, () -> transport.receiver(broadcast))) {
      publish(transport, topic, List.of("before"));
      assertEachGetsEverything(
          transport, topic, transport.receiver(broadcast), transport.receiver(broadcast));
    }
  }

  @Test
  final void rule08NewGroupStartsAtTheOldestMessageKept() {
    Transport transport = open();
    String topic = newTopic();
    publish(transport, topic, List.of("early"));

    Receiver receiver = transport.receiver(consumerOf(transport, topic));
    publish(transport, topic, List.of("late"));

    List<String> expected =
        transport.guarantees().has(Guarantee.KEPT_WHILE_AWAY)
            ? List.of("early", "late")
            : List.of("late");
    assertThat(texts(take(receiver, expected.size())))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  final void rule09CursorResumesAfterItsMessage() {
    Transport transport = open();
    String topic = newTopic();
    Subscription broadcast = Subscription.broadcast(topic);
    if (refusedWithout(
        Guarantee.REPLAY, transport, () -> transport.receiver(broadcast.after("0")))) {
      return;
    }
    String cursor = consumeTen(transport, topic).get(3).position();

    if (!refusedWithout(
        Guarantee.BROADCAST, transport, () -> transport.receiver(broadcast.after(cursor)))) {
      assertThat(texts(take(transport.receiver(broadcast.after(cursor)), 6)))
          .isEqualTo(numbers(4, 10));
    }
  }

  @Test
  final void rule10RewindRepeatsFromItsTarget() {
    Transport transport = open();
    String topic = newTopic();
    if (refusedWithout(
        Guarantee.REPLAY, transport, () -> transport.rewind(topic, GROUP, RewindTarget.oldest()))) {
      return;
    }
    String seventh = consumeTen(transport, topic).get(7).position();

    assertRewinds(transport, topic, RewindTarget.position(seventh), numbers(7, 10));
    assertRewinds(transport, topic, RewindTarget.oldest(), numbers(0, 10));
    assertRewinds(transport, topic, RewindTarget.time(Instant.EPOCH), numbers(0, 10));
  }

  /** Returns whether the guarantee is missing, having checked that the request is then refused. */
  private static boolean refusedWithout(Guarantee needed, Transport transport, Runnable request) {
    boolean missing = !transport.guarantees().has(needed);
    if (missing) {
      assertThatIllegalArgumentException()
          .as("a request that needs %s", needed)
          .isThrownBy(request::run);
    }
    return missing;
  }

  private void assertEachGetsEverything(Transport transport, String topic, Receiver... receivers) {
    publish(transport, topic, numbers(0, 10));
    for (Receiver receiver : receivers) {
      assertThat(texts(take(receiver, 10))).containsExactlyInAnyOrderElementsOf(numbers(0, 10));
    }
  }

  private List<Delivery> consumeTen(Transport transport, String topic) {
    try (Receiver receiver = transport.receiver(consumerOf(transport, topic))) {
      publish(transport, topic, numbers(0, 10));
      return take(receiver, 10);
    }
  }

  private void assertRewinds(
      Transport transport, String topic, RewindTarget target, List<String> expected) {
    transport.rewind(topic, GROUP, target);
    try (Receiver receiver = transport.receiver(consumerOf(transport, topic))) {
      assertThat(texts(take(receiver, expected.size()))).as("after %s", target).isEqualTo(expected);
    }
  }
}
