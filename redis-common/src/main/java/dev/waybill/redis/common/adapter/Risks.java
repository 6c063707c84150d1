package dev.waybill.redis.common.adapter;

import dev.waybill.redis.common.connection.RedisServer;
import dev.waybill.redis.common.connection.Replies;
import dev.waybill.redis.common.connection.Request;
import dev.waybill.transport.spi.Sizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads, in a server's settings and state, what could lose messages. It changes nothing. */
public final class Risks {
  private static final String BUFFER_LIMIT = "client-output-buffer-limit";

  private final Map<String, String> facts = new HashMap<>();
  private final List<String> sentences = new ArrayList<>();

  private Risks(RedisServer server, String key) {
    Request request = Request.of("INFO").then("CONFIG", "GET", "save", "appendfsync", BUFFER_LIMIT);
    Replies replies = server.send(key, request).join();
    // Hosted servers and ACL users often lack either command.
    if (replies.refusal(0) == null) {
      replies
          .get(0)
          .text()
          .lines()
          .map(line -> line.split(":", 2))
          .filter(pair -> pair.length == 2)
          .forEach(pair -> facts.put(pair[0], pair[1]));
    }
    if (replies.refusal(1) == null) {
      for (int i = 0; i < replies.get(1).size(); i += 2) {
        facts.put(replies.get(1).at(i).text(), replies.get(1).at(i + 1).text());
      }
    }
    addIf(
        replies.refusal(0) != null || replies.refusal(1) != null,
        "This user may not run INFO or CONFIG GET, so some settings were not checked.");
  }

  /** What threatens the messages that a key stores. */
  public static List<String> toStored(RedisServer server, String key, Replication replication) {
    Risks risks = new Risks(server, key);
    risks.checkPersistence();
    risks.checkMemory();
    risks.checkReplicas(replication);
    long expiryMillis = server.call(key, "PTTL", key).number();
    risks.addIf(
        expiryMillis >= 0,
        "The key '" + key + "' has an expiry, which will delete its messages. PERSIST it.");
    return risks.sentences;
  }

  /** What threatens the messages that a channel passes on. */
  public static List<String> toSubscribers(RedisServer server, String channel) {
    Risks risks = new Risks(server, channel);
    List<String> limits = List.of(risks.fact(BUFFER_LIMIT).split(" "));
    int at = limits.indexOf("pubsub");
    if (at >= 0) {
      long hard = Long.parseLong(limits.get(at + 1));
      long soft = Long.parseLong(limits.get(at + 2));
      String drops = BUFFER_LIMIT + " disconnects a subscriber, and drops what it was owed, ";
      risks.addIf(hard > 0, drops + "once it is " + Sizes.format(hard) + " behind.");
      risks.addIf(
          soft > 0,
          drops
              + "once it stays "
              + Sizes.format(soft)
              + " behind for "
              + limits.get(at + 3)
              + "s.");
    }
    return risks.sentences;
  }

  private void checkPersistence() {
    if (fact("aof_enabled").equals("0")) {
      sentences.add(
          "".equals(facts.get("save"))
              ? "Persistence is off (appendonly no, no save points): a restart loses every message."
              : "appendonly is off: a crash loses every message since the last snapshot.");
    } else if (fact("aof_enabled").equals("1")) {
      addIf(
          fact("appendfsync").equals("everysec"),
          "appendfsync is everysec: a power cut can lose the last second or two of messages.");
      addIf(
          fact("appendfsync").equals("no"),
          "appendfsync is no: a power cut loses whatever the system had not yet written.");
    }
  }

  private void checkMemory() {
    long limit = number("maxmemory");
    String policy = fact("maxmemory_policy");
    addIf(
        limit > 0 && policy.startsWith("allkeys"),
        "maxmemory-policy is "
            + policy
            + ": when memory is full, Redis may evict this topic whole. Use noeviction.");
    addIf(
        limit > 0 && number("used_memory") > limit * 0.9,
        "Redis uses over 90% of its maxmemory of "
            + Sizes.format(limit)
            + ": at the limit it evicts keys or rejects publishes.");
  }

  private void checkReplicas(Replication replication) {
    long replicas = number("connected_slaves");
    addIf(
        replicas > 0 && !replication.isRequired(),
        "Replication is asynchronous: a failover can lose confirmed messages. Publish with wait=1.");
    addIf(
        facts.containsKey("connected_slaves") && replicas < replication.replicas(),
        "wait="
            + replication.replicas()
            + " but "
            + replicas
            + " replicas are connected, so no publish can be confirmed.");
  }

  private String fact(String name) {
    return facts.getOrDefault(name, "");
  }

  private long number(String name) {
    return Long.parseLong(facts.getOrDefault(name, "0"));
  }

  private void addIf(boolean present, String sentence) {
    if (present) {
      sentences.add(sentence);
    }
  }
}
