package dev.waybill.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.tck.BrokenProvider.Call;
import dev.waybill.tck.BrokenProvider.Flaw;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Message;
import dev.waybill.transport.PublishException;
import dev.waybill.transport.Receipt;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.RewindTarget;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.spi.PendingPublish;
import dev.waybill.transport.spi.TransportProvider;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every rule is shown to fail on an adapter that breaks it. */
final class ConvictionTest {
  private static final PendingPublish.Account UNCOUNTED =
      new PendingPublish.Account() {
        @Override
        public void failed(PublishException failure) {}

        @Override
        public void settled(int messages, long bytes) {}
      };

  private final CountDownLatch testsEnded = new CountDownLatch(1);

  @AfterEach
  void endLeakedThreads() {
    testsEnded.countDown();
  }

  @TestFactory
  Stream<DynamicTest> brokenSendersAreConvicted() {
    AtomicReference<Message> delayed = new AtomicReference<>();
    return Stream.of(
        convicts(
            "corrupts",
            TransportContract::rule01MessagesArriveWhole,
            "send",
            stores(
                message ->
                    List.of(
                        Message.of(
                            message.key(), message.text().getBytes(UTF_8), message.headers())))),
        convicts(
            "drops headers",
            TransportContract::rule18FailingMessageAloneBecomesADeadLetter,
            "send",
            stores(message -> List.of(Message.of(message.key(), message.value(), List.of())))),
        convicts(
            "drops",
            TransportContract::rule02EachArrivesOnceAndInTheDeclaredOrder,
            "send",
            stores(message -> message.text().equals("7") ? List.of() : List.of(message))),
        convicts(
            "repeats",
            TransportContract::rule02EachArrivesOnceAndInTheDeclaredOrder,
            "send",
            stores(
                message ->
                    message.text().equals("7") ? List.of(message, message) : List.of(message))),
        convicts(
            "swaps",
            TransportContract::rule02EachArrivesOnceAndInTheDeclaredOrder,
            "send",
            stores(
                message -> {
                  if (message.text().equals("1")) {
                    delayed.set(message);
                    return List.of();
                  }
                  return message.text().equals("5")
                      ? List.of(message, delayed.get())
                      : List.of(message);
                })),
        convicts(
            "invents a position",
            TransportContract::rule03LoneMessageIsConfirmedWithoutAFlush,
            "send",
            (sound, arguments) -> {
              ((PendingPublish) arguments[0]).confirm(Receipt.at("elsewhere"));
              return sound.with(arguments);
            }),
        convicts(
            "loses what follows a rejection",
            TransportContract::rule04RejectedMessageIsNotStoredAndHarmsNoOther,
            "send",
            stores(message -> List.of())));
  }

  @TestFactory
  Stream<DynamicTest> brokenSubscriptionsAreConvicted() {
    Flaw asBroadcast = subscribes(asked -> Subscription.broadcast(asked.topic()));
    Flaw asOneGroup = subscribes(asked -> Subscription.shared(asked.topic(), "everyone"));
    return Stream.of(
        convicts(
            "broadcasts to a group",
            TransportContract::rule05MembersOfAGroupSplitTheMessages,
            "receiver",
            asBroadcast),
        convicts(
            "merges groups",
            TransportContract::rule06EachGroupGetsEverything,
            "receiver",
            asOneGroup),
        convicts(
            "takes a second group undeclared",
            TransportContract::rule06EachGroupGetsEverything,
            "guarantees",
            (sound, arguments) ->
                ((Guarantees) sound.with()).with(Guarantee.MULTIPLE_GROUPS, false)),
        convicts(
            "splits a broadcast",
            TransportContract::rule07EachBroadcastSubscriberGetsEverythingFromThenOn,
            "receiver",
            asOneGroup),
        convicts(
            "starts at the end",
            TransportContract::rule08NewGroupStartsAtTheOldestMessageKept,
            "receiver",
            asBroadcast),
        convicts(
            "ignores the cursor",
            TransportContract::rule09CursorResumesAfterItsMessage,
            "receiver",
            subscribes(asked -> asked.cursor().isPresent() ? asked.after("0") : asked)),
        convicts(
            "rewinds too far",
            TransportContract::rule10RewindRepeatsFromItsTarget,
            "rewind",
            (sound, arguments) -> sound.with(arguments[0], arguments[1], RewindTarget.oldest())),
        convicts(
            "inspects another topic",
            TransportContract::rule19InspectionTakesNothing,
            "inspect",
            (sound, arguments) -> sound.with("other", arguments[1])),
        convicts(
            "leaks a thread",
            TransportContract::rule20CloseLeavesNoThread,
            "sender",
            (sound, arguments) -> {
              new Thread(() -> assertThatCode(testsEnded::await).doesNotThrowAnyException())
                  .start();
              return sound.with(arguments);
            }));
  }

  @TestFactory
  Stream<DynamicTest> brokenReceiversAreConvicted() {
    Flaw ignored = (sound, arguments) -> null;
    return Stream.of(
        convicts(
            "acknowledges on fetch",
            TransportContract::rule11BatchBoundsWhatIsUnacknowledged,
            "receiver",
            acknowledgesOnFetch()),
        convicts(
            "never acknowledges",
            TransportContract::rule12AcknowledgedMessagesDoNotComeBack,
            "acknowledge",
            ignored),
        convicts(
            "acknowledges on fetch",
            TransportContract::rule13UnacknowledgedMessagesSurviveAClose,
            "receiver",
            acknowledgesOnFetch()),
        convicts(
            "never releases",
            TransportContract::rule14ReleasedMessagesComeAgain,
            "release",
            ignored),
        convicts(
            "redelivers in batches",
            TransportContract::rule15RedeliveriesComeAloneAndAreCountedAsTheyCome,
            "fetch",
            (sound, arguments) -> {
              List<Delivery> two = new ArrayList<>(((Fetched) sound.with(arguments)).deliveries());
              two.addAll(((Fetched) sound.with(Duration.ZERO)).deliveries());
              return Fetched.of(two);
            }),
        convicts(
            "ignores wakeup",
            TransportContract::rule16WakeupEndsAFetchAndLosesNothing,
            "wakeup",
            ignored),
        convicts(
            "acknowledges on fetch",
            TransportContract::rule17GracefulStopLosesAndRepeatsNothing,
            "receiver",
            acknowledgesOnFetch()));
  }

  private static Flaw stores(Function<Message, List<Message>> instead) {
    return (sound, arguments) -> {
      PendingPublish publish = (PendingPublish) arguments[0];
      for (Message message : instead.apply(publish.message())) {
        sound.with(new PendingPublish(message, UNCOUNTED));
      }
      publish.confirm(Receipt.PLAIN);
      return null;
    };
  }

  private static Flaw subscribes(UnaryOperator<Subscription> instead) {
    return (sound, arguments) -> sound.with(instead.apply((Subscription) arguments[0]));
  }

  private static Flaw acknowledgesOnFetch() {
    return (sound, arguments) -> {
      Receiver receiver = (Receiver) sound.with(arguments);
      Flaw fetch =
          (Call soundFetch, Object[] maxWait) -> {
            Fetched fetched = (Fetched) soundFetch.with(maxWait);
            receiver.acknowledge(fetched.deliveries());
            return fetched;
          };
      return new BrokenProvider("fetch", fetch).broken(receiver);
    };
  }

  private static DynamicTest convicts(
      String flawName, Consumer<TransportContract> rule, String method, Flaw flaw) {
    TransportContract contract =
        new TransportContract() {
          @Override
          protected String url() {
            return "memory://broken";
          }

          @Override
          protected TransportProvider provider() {
            return new BrokenProvider(method, flaw);
          }

          @Override
          protected Duration patience() {
            return Duration.ofMillis(300);
          }
        };
    return DynamicTest.dynamicTest(
        flawName,
        () -> {
          Throwable verdict = catchThrowable(() -> rule.accept(contract));
          contract.closeTransports();
          assertThat(verdict)
              .isInstanceOfAny(AssertionError.class, ConditionTimeoutException.class);
        });
  }
}
