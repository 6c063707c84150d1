package dev.waybill.redis.streams;

import dev.waybill.redis.common.adapter.Feed;
import dev.waybill.redis.common.adapter.SweepTimer;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import java.util.List;

/** What a group's member does the same way in either mode. */
abstract class MemberFeed<D extends StreamDelivery> extends Feed<D> {
  final Partition partition;
  final Member member;
  final long leaseMillis;
  final SweepTimer sweeps;
  private final boolean trimsAcknowledged;

  MemberFeed(
      RedisServer server, Partition partition, Member member, TransportUrl url, Class<D> type) {
    super(server, partition.stream(), type);
    this.partition = partition;
    this.member = member;
    this.leaseMillis = url.get(CommonSettings.LEASE).toMillis();
    this.sweeps = new SweepTimer(url.get(CommonSettings.LEASE));
    this.trimsAcknowledged = url.get(StreamSettings.TRIM) == StreamSettings.Trim.ACKNOWLEDGED;
  }

  /** Adds a last command that trims, if the URL asks for {@code trim=acknowledged}. */
  final Request thenTrim(Request request) {
    return trimsAcknowledged ? request.then(Scripts.TRIM_ACKNOWLEDGED.with(List.of(key))) : request;
  }

  /** Takes in whether a join had to create the group. */
  final void noteCreation(Reply created) {
    if (created.number() == 1 && hasJoinedBefore()) {
      inbox.report(Gaps.vanished(partition));
    }
  }
}
