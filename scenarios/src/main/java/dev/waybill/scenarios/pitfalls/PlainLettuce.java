package dev.waybill.scenarios.pitfalls;

import dev.waybill.redis.common.connection.ConnectionSettings;
import dev.waybill.scenarios.client.Site;
import dev.waybill.transport.Header;
import dev.waybill.transport.Message;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lettuce with its defaults. */
final class PlainLettuce {
  static final RedisCodec<String, byte[]> CODEC =
      RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);
  static final Duration BLOCK = Duration.ofMillis(200);

  private PlainLettuce() {}

  static RedisClient client(Site site) {
    TransportUrl url = site.parsedUrl();
    TransportUrl.Host host = url.hosts().get(0);
    RedisURI.Builder uri =
        RedisURI.Builder.redis(host.name(), host.port().orElse(RedisURI.DEFAULT_REDIS_PORT))
            .withDatabase(url.path().isEmpty() ? 0 : Integer.parseInt(url.path()))
            .withSsl(url.get(ConnectionSettings.TLS));
    url.password()
        .ifPresent(
            password ->
                uri.withAuthentication(
                    url.user().filter(user -> !user.isEmpty()).orElse("default"), password));
    RedisClient client = RedisClient.create(uri.build());
    url.find(ConnectionSettings.CA)
        .ifPresent(
            ca ->
                client.setOptions(
                    ClientOptions.builder()
                        .sslOptions(SslOptions.builder().trustManager(ca.toFile()).build())
                        .build()));
    return site.closing(client);
  }

  static StatefulRedisConnection<String, byte[]> connect(Site site) {
    return client(site).connect(CODEC);
  }

  static int batch(Site site) {
    return site.parsedUrl().get(CommonSettings.BATCH);
  }

  static Message message(StreamMessage<String, byte[]> entry) {
    List<Header> headers = new ArrayList<>();
    Map<String, byte[]> fields =
        new LinkedHashMap<>(Objects.requireNonNullElse(entry.getBody(), Map.of()));
    byte[] key = fields.remove("key");
    byte[] value = Objects.requireNonNullElse(fields.remove("value"), new byte[0]);
    fields.forEach((name, bytes) -> headers.add(new Header(name, bytes)));
    return Message.of(key, value, headers);
  }
}
