package dev.waybill.redis.streams;

import dev.waybill.redis.common.adapter.Replication;
import dev.waybill.redis.common.adapter.Risks;
import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Reply;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.Inspection;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** Adds up one look at a topic's partitions, with commands that only read. */
final class StreamInspector {
  private static final int PAGE = 100;
  private static final int MOST_TO_COUNT = 20_000;

  private final RedisServer server;
  private final TransportUrl url;
  private final long leaseMillis;
  private final Set<Member> members = new HashSet<>();
  private final Map<String, Inspection.Group> groups = new TreeMap<>();
  private final List<Inspection.Stored> oldest = new ArrayList<>();
  private final Set<String> risks = new LinkedHashSet<>();
  private long backlog;

  StreamInspector(RedisServer server, TransportUrl url) {
    this.server = server;
    this.url = url;
    this.leaseMillis = url.get(CommonSettings.LEASE).toMillis();
  }

  Inspection inspect(String topic, int messages) {
    for (Partition partition : Partition.allOf(topic, url)) {
      String stream = partition.stream();
      risks.addAll(Risks.toStored(server, stream, Replication.of(url)));
      if (server.call(stream, "EXISTS", stream).number() == 1) {
        add(partition, messages);
      }
    }
    checkPartitionCount(topic);
    url.find(StreamSettings.MAXLEN)
        .ifPresent(
            cap -> risks.add("maxlen=" + cap + " trims entries whether or not they were handled."));
    oldest.sort(Comparator.comparing(stored -> Partition.idIn(stored.position())));
    return new Inspection(
        OptionalLong.of(members.size()),
        OptionalLong.of(backlog),
        List.copyOf(groups.values()),
        oldest.subList(0, Math.min(messages, oldest.size())),
        List.copyOf(risks));
  }

  /** A publisher with another count writes to a stream that this URL's consumers never read. */
  private void checkPartitionCount(String topic) {
    int count = url.get(StreamSettings.PARTITIONS);
    for (String unread : count == 1 ? List.of(topic + ":0") : List.of(topic, topic + ":" + count)) {
      Replies type = server.send(unread, Request.of("TYPE", unread)).join();
      if (type.succeeded(0) && type.get(0).text().equals("stream")) {
        risks.add(
            "The stream '"
                + unread
                + "' is not read under partitions="
                + count
                + ". If it is part of this topic, give all clients the same number.");
      }
    }
  }

  private void add(Partition partition, int messages) {
    String stream = partition.stream();
    // The groups come first, so that none seems to be ahead of the stream.
    Reply groupInfos = server.call(stream, "XINFO", "GROUPS", stream);
    Reply info = server.call(stream, "XINFO", "STREAM", stream);
    backlog += info.field("length").number();
    for (Reply group : groupInfos.elements()) {
      String name = group.field("name").text();
      long pending = group.field("pending").number();
      addMembers(partition, name);
      groups.merge(
          name,
          new Inspection.Group(
              name,
              lag(stream, info, group),
              OptionalLong.of(pending),
              OptionalLong.of(stranded(stream, name))),
          StreamInspector::sum);
    }
    if (messages > 0) {
      for (StreamEntry entry :
          StreamEntry.ofRange(server.call(stream, "XRANGE", stream, "-", "+", "COUNT", messages))) {
        oldest.add(
            new Inspection.Stored(
                partition.position(entry.id()), Optional.of(entry.id().time()), entry.message()));
      }
    }
  }

  private void addMembers(Partition partition, String group) {
    String stream = partition.stream();
    for (Reply consumer : server.call(stream, "XINFO", "CONSUMERS", stream, group).elements()) {
      String name = consumer.field("name").text();
      if (consumer.field("idle").number() < leaseMillis && !name.equals("waybill:released")) {
        members.add(new Member(group, name));
      }
    }
    Reply reader = server.call(stream, "HGETALL", partition.cursorLease(group));
    if (reader.size() > 0 && reader.field("deadline").number() > server.millisOn(stream)) {
      members.add(new Member(group, reader.field("consumer").text()));
    }
  }

  /** Redis's own figure counts trimmed entries on 7.0, and is missing after a rewind or an XDEL. */
  private OptionalLong lag(String stream, Reply info, Reply group) {
    EntryId delivered = EntryId.parse(group.field("last-delivered-id").bytes());
    long length = info.field("length").number();
    if (length == 0 || !delivered.isBefore(EntryId.parse(info.field("last-entry").at(0).bytes()))) {
      return OptionalLong.of(0);
    } else if (delivered.isBefore(EntryId.parse(info.field("first-entry").at(0).bytes()))) {
      return OptionalLong.of(length);
    } else if (!group.field("lag").isNull()) {
      return OptionalLong.of(Math.min(length, group.field("lag").number()));
    }
    return countAfter(stream, delivered);
  }

  private OptionalLong countAfter(String stream, EntryId id) {
    EntryId after = id;
    for (long count = 0; count < MOST_TO_COUNT; count += PAGE) {
      Reply page = server.call(stream, "XRANGE", stream, "(" + after, "+", "COUNT", PAGE);
      if (page.size() < PAGE) {
        return OptionalLong.of(count + page.size());
      }
      after = new StreamEntry(page.at(PAGE - 1)).id();
    }
    return OptionalLong.empty();
  }

  private long stranded(String stream, String group) {
    int most = 10_000;
    String from = "-";
    for (long count = 0; ; count += most) {
      Reply page =
          server.call(stream, "XPENDING", stream, group, "IDLE", leaseMillis, from, "+", most);
      if (page.size() < most) {
        return count + page.size();
      }
      from = "(" + page.at(most - 1).at(0).text();
    }
  }

  private static Inspection.Group sum(Inspection.Group a, Inspection.Group b) {
    return new Inspection.Group(
        a.name(),
        sum(a.lag(), b.lag()),
        sum(a.pending(), b.pending()),
        sum(a.stranded(), b.stranded()));
  }

  private static OptionalLong sum(OptionalLong a, OptionalLong b) {
    return a.isPresent() && b.isPresent()
        ? OptionalLong.of(a.getAsLong() + b.getAsLong())
        : OptionalLong.empty();
  }
}
