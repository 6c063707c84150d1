package dev.waybill.redis.list;

import dev.waybill.redis.common.Envelope;
import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.redis.common.connection.ConnectionSettings;
import dev.waybill.transport.Guarantee;
import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Guarantees.Acknowledgement;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Provides {@code redis-list://}. */
public final class ListProvider implements TransportProvider {
  enum Mode {
    MOVE,
    POP
  }

  static final Setting<Mode> MODE =
      Setting.choice(
          "mode",
          Mode.MOVE,
          "With pop, BLPOP takes one message at a time, and a crash loses the one in hand.");
  static final Setting<Integer> MAXLEN =
      Setting.integer(
          "maxlen",
          1,
          Integer.MAX_VALUE,
          "Each publish trims the List to its newest messages, dropping older ones unhandled.");

  @Override
  public String scheme() {
    return "redis-list";
  }

  @Override
  public String description() {
    return "A Redis List: a work queue for one group, with acks and recovery";
  }

  @Override
  public Server server() {
    return Server.REDIS;
  }

  @Override
  public List<Setting<?>> settings() {
    List<Setting<?>> settings =
        new ArrayList<>(
            List.of(MODE, MAXLEN, Envelope.SETTING, Replication.WAIT, Replication.WAIT_TIMEOUT));
    settings.addAll(ConnectionSettings.ALL);
    return settings;
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    ConnectionSettings.check(url);
    boolean moves = url.get(MODE) == Mode.MOVE;
    return Guarantees.of(
            moves ? Acknowledgement.AFTER_HANDLING : Acknowledgement.ON_FETCH,
            Guarantee.KEPT_WHILE_AWAY,
            Guarantee.KEY_ORDER,
            Guarantee.KEYLESS_ORDER,
            Guarantee.SHARED)
        .with(Guarantee.REDELIVERS_UNACKNOWLEDGED, moves)
        .with(Guarantee.DELIVERY_COUNT, moves)
        .with(Guarantee.NO_CAP, !url.isSet(MAXLEN))
        .with(Guarantee.REPLICATED, Replication.of(url).isRequired());
  }

  @Override
  public Optional<String> remedy(Guarantee missing) {
    return Optional.ofNullable(
        switch (missing) {
          case REDELIVERS_UNACKNOWLEDGED, DELIVERY_COUNT -> "mode=move";
          case NO_CAP -> "no maxlen";
          case REPLICATED -> "wait=1";
          default -> null;
        });
  }

  @Override
  public Adapter open(TransportUrl url) {
    return new ListAdapter(url);
  }
}
