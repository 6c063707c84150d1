package dev.waybill.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.waybill.kafka.PartitionQueue.Progress;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.spi.CommonSettings;
import dev.waybill.transport.spi.TransportUrl;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupMaxSizeReachedException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownServerException;
import org.apache.kafka.common.errors.UnreleasedInstanceIdException;
import org.apache.kafka.common.errors.UnsupportedAssignorException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * Membership of a consumer group, under either protocol.
 *
 * <p>A partition is given up only once the application has finished what it holds of it and that is
 * committed, so a rebalance repeats nothing. An application that is silent for a lease loses its
 * partitions to the other members, although the poller is alive.
 *
 * <p>A member that was frozen or cut off learns late that it was expelled, and until then the
 * client goes on returning records. So only a commit that the coordinator accepted counts as proof
 * of membership, and only for a tenure from when it was sent.
 */
final class GroupMembership implements Membership, ConsumerRebalanceListener {
  private static final Duration SHORT_WAIT = Duration.ofMillis(50);
  private static final List<Class<? extends KafkaException>> REFUSALS =
      List.of(
          GroupAuthorizationException.class,
          GroupIdNotFoundException.class,
          GroupMaxSizeReachedException.class,
          InvalidRequestException.class,
          UnknownServerException.class,
          UnreleasedInstanceIdException.class,
          UnsupportedAssignorException.class,
          UnsupportedVersionException.class);

  private final KafkaConnection kafka;
  private final Holdings holdings;
  private final String topic;
  private final String group;
  private final Duration lease;
  private final Duration timeout;
  private final Duration tenure;
  private final GroupStart groupStart;
  private final Consumer<byte[], byte[]> consumer;
  private final CompletableFuture<Void> established = new CompletableFuture<>();
  private final Set<TopicPartition> unstarted = new HashSet<>();
  private boolean assigned;
  private boolean joined;
  private Deadline nextProof = Deadline.after(Duration.ZERO);
  private Deadline nextLookForOthers = Deadline.after(Duration.ZERO);

  GroupMembership(
      KafkaConnection kafka,
      TransportUrl url,
      Subscription subscription,
      List<TopicPartition> partitions,
      Holdings holdings) {
    this.kafka = kafka;
    this.holdings = holdings;
    topic = subscription.topic();
    group = subscription.group().orElseThrow();
    lease = url.get(CommonSettings.LEASE);
    timeout = url.get(CommonSettings.TIMEOUT);
    tenure = kafka.properties().shortestAbsence().dividedBy(2);
    Set<TopicPartition> known = kafka.committed(group, topic).keySet();
    groupStart =
        new GroupStart(
            kafka.properties().newGroupStart(),
            known.isEmpty() ? Set.copyOf(partitions) : Set.of());
    if (known.containsAll(partitions)) {
      established.complete(null);
    }
    consumer =
        kafka.consumer(
            kafka.properties().member(group, subscription.consumer().map(this::staticId)));
  }

  @Override
  public Consumer<byte[], byte[]> consumer() {
    return consumer;
  }

  @Override
  public CompletableFuture<Void> established() {
    return established;
  }

  @Override
  public boolean prepare() {
    boolean silent = established.isDone() && holdings.isSilentFor(lease);
    if (!joined && !silent) {
      consumer.subscribe(List.of(topic), this);
      joined = true;
    } else if (joined && silent && hasOtherMembers()) {
      leave();
    }
    if (assigned) {
      startAssigned();
    }
    return joined;
  }

  @Override
  public boolean isStarted(TopicPartition partition) {
    return !unstarted.contains(partition);
  }

  @Override
  public void commit() {
    // An idle member commits too, so that its next message need not wait for a proof.
    commit(holdings.progress(nextProof.passed() && !holdings.isClosed()));
  }

  @Override
  public boolean isEndedBy(RuntimeException error) {
    // Joining again after being fenced would only take the name back from its new owner. After the
    // others, the client of the consumer protocol stops its heartbeats and never says so again.
    return error instanceof FencedInstanceIdException
        || (!kafka.properties().isClassic()
            && REFUSALS.stream().anyMatch(kind -> kind.isInstance(error)));
  }

  @Override
  public void close() {
    try {
      commitLast(consumer.assignment());
    } catch (KafkaException | TransportException e) {
      // The poller has committed the acks or said why not. This one only adds the exact note.
    } finally {
      holdings.drop(consumer.assignment());
      // A static member would otherwise keep its partitions until its session ran out.
      consumer.close(
          CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
              .withTimeout(timeout));
    }
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    // Nothing here may fail: the client would keep the partitions and not call again.
    consumer.pause(partitions);
    holdings.assign(partitions);
    unstarted.addAll(partitions);
    assigned = true;
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    holdings.beginLeaving(partitions);
    try {
      Deadline deadline = Deadline.after(kafka.properties().rebalanceTimeout());
      while (holdings.holdsAnyLeaving()
          && !holdings.isClosed()
          && !holdings.isSilentFor(lease)
          && !deadline.passed()) {
        holdings.awaitChange(SHORT_WAIT);
        commitWhileLeaving();
      }
      commitLast(partitions);
    } catch (KafkaException e) {
      holdings.fail(
          kafka.failure(
              "commit before giving up " + partitions + ", so some messages may come again,", e));
    } finally {
      onPartitionsLost(partitions);
    }
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    holdings.drop(partitions);
    partitions.forEach(unstarted::remove);
  }

  /**
   * Commits where each new partition starts, so that whatever retention takes from then on shows.
   */
  private void startAssigned() {
    if (!unstarted.isEmpty()) {
      Map<TopicPartition, OffsetAndMetadata> starts = groupStart.in(unstarted, consumer);
      boolean anyHandedOut =
          starts.values().stream().anyMatch(start -> CommitNote.handedOut(start) > 0);
      Map<TopicPartition, Long> ends = anyHandedOut ? consumer.endOffsets(unstarted) : Map.of();
      starts.forEach(
          (partition, start) -> {
            consumer.seek(partition, start);
            holdings.start(partition, start, ends.getOrDefault(partition, 0L));
          });
      commit(holdings.progress(true));
      consumer.resume(unstarted);
      unstarted.clear();
    }
    assigned = false;
    established.complete(null);
  }

  private void commit(List<Progress> due) {
    if (due.isEmpty()) {
      return;
    }
    // Timed before the request: a freeze may come between the answer and the next line.
    Deadline ownedUntil = Deadline.after(tenure);
    Deadline halfway = Deadline.after(tenure.dividedBy(2));
    commitAsMember(
        due.stream()
            .collect(toMap(each -> each.queue().partition, each -> each.commit(holdings.batch()))));
    holdings.confirm(due, ownedUntil);
    nextProof = halfway;
  }

  private void commitWhileLeaving() {
    try {
      commit();
    } catch (RetriableException | RebalanceInProgressException e) {
      // The last commit covers the same records.
    }
  }

  private void commitLast(Collection<TopicPartition> partitions) {
    Map<TopicPartition, OffsetAndMetadata> last = holdings.lastCommits(partitions);
    if (!last.isEmpty()) {
      commitAsMember(last);
    }
  }

  /**
   * Once expelled, the client of the consumer protocol commits as an outsider. An empty group
   * accepts that, and would be moved back to where this member stood.
   */
  private void commitAsMember(Map<TopicPartition, OffsetAndMetadata> offsets) {
    if (!kafka.properties().isClassic() && !holdings.isSurelyOwned()) {
      String self = consumer.groupMetadata().memberId();
      if (kafka.members(group).stream().noneMatch(member -> member.consumerId().equals(self))) {
        throw new CommitFailedException("This consumer is no longer a member of its group.");
      }
    }
    consumer.commitSync(offsets);
  }

  /**
   * With nobody to take over, leaving would only make the application handle its messages twice.
   */
  private boolean hasOtherMembers() {
    if (!nextLookForOthers.passed()) {
      return false;
    }
    nextLookForOthers = Deadline.after(lease.dividedBy(4));
    return kafka.members(group).size() > 1;
  }

  private void leave() {
    Optional<String> staticId = consumer.groupMetadata().groupInstanceId();
    joined = false;
    consumer.unsubscribe();
    staticId.ifPresent(id -> kafka.expel(group, id));
  }

  /**
   * Kafka allows few characters here, and two subscriptions with one id would fence each other, so
   * a digest of the name and the topic follows what can be kept of the name.
   */
  private String staticId(String name) {
    String readable = name.replaceAll("[^a-zA-Z0-9._-]", "_");
    return readable.substring(0, Math.min(200, readable.length()))
        + "."
        + UUID.nameUUIDFromBytes((topic + "/" + name).getBytes(UTF_8));
  }
}
