package dev.waybill.redis.streams;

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

/** Provides {@code redis-streams://}. */
public final class StreamsProvider implements TransportProvider {
  @Override
  public String scheme() {
    return "redis-streams";
  }

  @Override
  public String description() {
    return "Redis Streams: a log with consumer groups, acks, reclaim and replay";
  }

  @Override
  public Server server() {
    return Server.REDIS;
  }

  @Override
  public List<Setting<?>> settings() {
    List<Setting<?>> settings = new ArrayList<>(StreamSettings.ALL);
    settings.addAll(List.of(Envelope.SETTING, Replication.WAIT, Replication.WAIT_TIMEOUT));
    settings.addAll(ConnectionSettings.ALL);
    return settings;
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    ConnectionSettings.check(url);
    StreamSettings.check(url);
    boolean cursor = url.get(StreamSettings.MODE) == StreamSettings.Mode.CURSOR;
    return Guarantees.of(
            Acknowledgement.AFTER_HANDLING,
            Guarantee.KEPT_WHILE_AWAY,
            Guarantee.REDELIVERS_UNACKNOWLEDGED,
            Guarantee.KEY_ORDER,
            Guarantee.SHARED,
            Guarantee.MULTIPLE_GROUPS,
            Guarantee.BROADCAST)
        .with(Guarantee.REPLAY, url.get(StreamSettings.TRIM) != StreamSettings.Trim.ACKNOWLEDGED)
        .with(Guarantee.KEYLESS_ORDER, url.get(StreamSettings.PARTITIONS) == 1)
        .with(Guarantee.KEY_ORDER_ACROSS_WORKERS, cursor || url.isSet(StreamSettings.ASSIGN))
        .with(Guarantee.DELIVERY_COUNT, !cursor)
        .with(Guarantee.NO_CAP, !url.isSet(StreamSettings.MAXLEN))
        .with(Guarantee.REPLICATED, Replication.of(url).isRequired());
  }

  @Override
  public Optional<String> remedy(Guarantee missing) {
    return Optional.ofNullable(
        switch (missing) {
          case REPLAY -> "no trim=acknowledged";
          case KEYLESS_ORDER -> "partitions=1";
          case KEY_ORDER_ACROSS_WORKERS ->
              "partitions=N with assign for each worker, or mode=cursor";
          case DELIVERY_COUNT -> "mode=group";
          case NO_CAP -> "trim=acknowledged in place of maxlen";
          case REPLICATED -> "wait=1";
          default -> null;
        });
  }

  @Override
  public Adapter open(TransportUrl url) {
    StreamSettings.check(url);
    return new StreamsAdapter(url);
  }
}
