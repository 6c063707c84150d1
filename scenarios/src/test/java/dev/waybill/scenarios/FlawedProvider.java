package dev.waybill.scenarios;

import dev.waybill.brokers.Server;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Fetched;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Message;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transports;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A real Redis adapter with one flaw added to what it delivers. */
public final class FlawedProvider implements TransportProvider {
  enum Flaw {
    NONE,
    DROPS,
    REPEATS,
    SWAPS,
    CORRUPTS
  }

  private static final Setting<Flaw> FLAW = Setting.choice("flaw", Flaw.NONE, "What goes wrong.");
  private static final Setting<Integer> VICTIM =
      Setting.integer("victim", 1, 1_000_000, "The message that it strikes.").withDefault("10");
  private static final Setting<String> OVER =
      Setting.text("over", "The real adapter.").withDefault("redis-streams");

  @Override
  public String scheme() {
    return "flawed";
  }

  @Override
  public String description() {
    return "A third party's adapter";
  }

  @Override
  public Server server() {
    return Server.REDIS;
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(FLAW, VICTIM, OVER);
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    return Transports.guarantees(real(url));
  }

  @Override
  public Adapter open(TransportUrl url) {
    TransportProvider provider = Transports.provider(real(url));
    Adapter adapter = provider.open(TransportUrl.parse(real(url), provider));
    return new Adapter() {
      @Override
      public Sender sender(String topic) {
        return adapter.sender(topic);
      }

      @Override
      public Receiver receiver(Subscription subscription) {
        return new FlawedReceiver(
            adapter.receiver(subscription), url.get(FLAW), url.get(VICTIM) + " ");
      }

      @Override
      public void close() {
        adapter.close();
      }
    };
  }

  private static String real(TransportUrl url) {
    return url.get(OVER) + "://" + url.hosts().get(0);
  }

  private record Copy(Message message, String topic, String position) implements Delivery {}

  private static final class FlawedReceiver implements Receiver {
    private final Receiver real;
    private final Flaw flaw;
    private final String victim;
    private Delivery withheld;

    FlawedReceiver(Receiver real, Flaw flaw, String victim) {
      this.real = real;
      this.flaw = flaw;
      this.victim = victim;
    }

    @Override
    public Fetched fetch(Duration maxWait) {
      List<Delivery> given = new ArrayList<>();
      for (Delivery delivery : real.fetch(maxWait).deliveries()) {
        if (flaw != Flaw.NONE && delivery.message().text().startsWith(victim)) {
          real.acknowledge(List.of(delivery));
          given.addAll(flawed(delivery));
        } else {
          given.add(delivery);
          if (withheld != null
              && Arrays.equals(withheld.message().key(), delivery.message().key())) {
            given.add(withheld);
            withheld = null;
          }
        }
      }
      return Fetched.of(given);
    }

    private List<Delivery> flawed(Delivery delivery) {
      Message message = delivery.message();
      byte[] damaged = message.value().clone();
      damaged[damaged.length - 1] ^= 1;
      withheld = flaw == Flaw.SWAPS ? new Copy(message, delivery.topic(), "") : null;
      return switch (flaw) {
        case REPEATS ->
            List.of(
                new Copy(message, delivery.topic(), "a"), new Copy(message, delivery.topic(), "b"));
        case CORRUPTS ->
            List.of(new Copy(Message.of(message.key(), damaged, List.of()), delivery.topic(), ""));
        default -> List.of();
      };
    }

    @Override
    public void acknowledge(List<? extends Delivery> deliveries) {
      real.acknowledge(withoutCopies(deliveries));
    }

    @Override
    public void release(List<? extends Delivery> deliveries) {
      real.release(withoutCopies(deliveries));
    }

    private static List<? extends Delivery> withoutCopies(List<? extends Delivery> deliveries) {
      return deliveries.stream().filter(delivery -> !(delivery instanceof Copy)).toList();
    }

    @Override
    public List<Delivery> renew() {
      return real.renew();
    }

    @Override
    public Duration renewalInterval() {
      return real.renewalInterval();
    }

    @Override
    public void wakeup() {
      real.wakeup();
    }

    @Override
    public List<Delivery> drain() {
      return real.drain();
    }

    @Override
    public void close() {
      real.close();
    }
  }
}
