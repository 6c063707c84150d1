package dev.waybill.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.Transports;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Rules 11 to 16: fetching, acknowledging and handing back. */
public abstract class ReceivingContract extends SubscribingContract {
  ReceivingContract() {}

  @Test
  final void rule11BatchBoundsWhatIsUnacknowledged() {
    Transport transport = open("batch=3");
    String topic = newTopic();
    Receiver receiver = transport.receiver(consumerOf(transport, topic));
    publish(transport, topic, numbers(0, 10));
    boolean acksMatter = transport.guarantees().acknowledgement() == Acknowledgement.AFTER_HANDLING;

    List<Delivery> held = hold(receiver, acksMatter ? 3 : 1);
    if (acksMatter) {
      held.addAll(receiver.fetch(FETCH_WAIT).deliveries());
    }

    assertThat(held).hasSizeLessThanOrEqualTo(3);
    assertThat(receiver.renew()).as("deliveries lost with no other member present").isEmpty();
    receiver.acknowledge(held);
    held.addAll(take(receiver, 10 - held.size()));
    assertThat(texts(held)).containsExactlyInAnyOrderElementsOf(numbers(0, 10));
  }

  @Test
  final void rule12AcknowledgedMessagesDoNotComeBack() {
    Transport transport = open();
    String topic = newTopic();
    try (Receiver receiver = transport.receiver(consumerOf(transport, topic))) {
      publish(transport, topic, numbers(0, 5));
      List<Delivery> held = redelivers(transport) ? hold(receiver, 5) : take(receiver, 5);
      Collections.reverse(held);
      held.forEach(delivery -> receiver.acknowledge(List.of(delivery)));
      receiver.acknowledge(held);
    }

    Receiver next = transport.receiver(consumerOf(transport, topic));
    publish(transport, topic, List.of("new"));

    assertThat(texts(take(next, 1))).containsExactly("new");
  }

  @Test
  final void rule13UnacknowledgedMessagesSurviveAClose() {
    Transport transport = open();
    String topic = newTopic();
    if (refusedAsRequirement(Guarantee.REDELIVERS_UNACKNOWLEDGED, transport)) {
      return;
    }
    try (Receiver receiver = transport.receiver(consumerOf(transport, topic))) {
      publish(transport, topic, numbers(0, 5));
      List<Delivery> held = hold(receiver, 5);
      receiver.acknowledge(List.of(held.get(0), held.get(4)));
    }

    List<String> again = texts(take(transport.receiver(consumerOf(transport, topic)), 3));

    // The last may come too, where one position stands for everything before it.
    assertThat(again).startsWith("1", "2", "3").doesNotContain("0");
  }

  @Test
  final void rule14ReleasedMessagesComeAgain() {
    Transport transport = open();
    String topic = newTopic();
    if (refusedAsRequirement(Guarantee.REDELIVERS_UNACKNOWLEDGED, transport)) {
      return;
    }
    Receiver receiver = transport.receiver(consumerOf(transport, topic));
    publish(transport, topic, numbers(0, 3));

    receiver.release(hold(receiver, 3));

    List<Delivery> again = take(receiver, 3);
    assertThat(texts(again)).isEqualTo(numbers(0, 3));
    assertThat(again).allMatch(Delivery::redelivered);
  }

  @Test
  final void rule15RedeliveriesComeAloneAndAreCountedAsTheyCome() {
    Transport transport = open();
    String topic = newTopic();
    Subscription named = consumerOf(transport, topic).as("worker");
    if (refusedAsRequirement(Guarantee.DELIVERY_COUNT, transport)) {
      return;
    }
    try (Receiver receiver = transport.receiver(named)) {
      publish(transport, topic, numbers(0, 3));
      assertThat(counts(hold(receiver, 3))).containsExactly(1, 1, 1);
    }
    try (Receiver receiver = transport.receiver(named)) {
      assertThat(counts(hold(receiver, 1))).containsExactly(2);
    }

    assertThat(counts(take(transport.receiver(named), 3))).containsExactly(3, 2, 2);
  }

  @Test
  final void rule16WakeupEndsAFetchAndLosesNothing() {
    Transport transport = open();
    String topic = newTopic();
    Receiver receiver = transport.receiver(consumerOf(transport, topic));
    CompletableFuture<Fetched> fetch =
        CompletableFuture.supplyAsync(
            () -> receiver.fetch(patience().multipliedBy(3)), work -> new Thread(work).start());

    receiver.wakeup();

    assertThat(fetch).as("the woken fetch").succeedsWithin(patience());
    publish(transport, topic, List.of("after"));
    receiver.wakeup();
    assertThat(texts(take(receiver, 1))).containsExactly("after");
  }

  private static boolean redelivers(Transport transport) {
    return transport.guarantees().has(Guarantee.REDELIVERS_UNACKNOWLEDGED);
  }

  /** Returns whether the guarantee is missing, having checked that requiring it is then refused. */
  private boolean refusedAsRequirement(Guarantee needed, Transport transport) {
    boolean missing = !transport.guarantees().has(needed);
    if (missing) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Transports.open(provider(), url(), needed))
          .withMessageContaining(needed.name());
    }
    return missing;
  }

  private static List<Integer> counts(List<Delivery> deliveries) {
    return deliveries.stream().map(delivery -> delivery.deliveryCount().orElse(0)).toList();
  }
}
