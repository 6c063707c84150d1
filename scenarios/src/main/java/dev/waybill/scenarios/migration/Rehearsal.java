package dev.waybill.scenarios.migration;

import dev.waybill.brokers.KafkaBroker;
import dev.waybill.migration.Handover;
import dev.waybill.migration.HandoverOptions;
import dev.waybill.migration.Migration;
import dev.waybill.migration.Verification;
import dev.waybill.migration.copy.CopyListener;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Behaviour;
import dev.waybill.scenarios.migration.MigrationProcess.Verb;
import dev.waybill.scenarios.model.Rate;
import dev.waybill.scenarios.probe.Probe;
import dev.waybill.scenarios.probe.Probes;
import dev.waybill.scenarios.stage.InconclusiveException;
import dev.waybill.scenarios.stage.Member;
import dev.waybill.scenarios.stage.Role;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.venue.Venue;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.jspecify.annotations.Nullable;

/**
 * One cell's migration. What gets a signal runs in a child process, and what follows it runs here.
 */
final class Rehearsal implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  static final HandoverOptions NO_REPEATS = new HandoverOptions(0, false, PATIENCE);
  private static final int BURST = 2500;

  private final Stage stage;
  private final Probe kafka;
  private final Migration migration;
  private @Nullable MigrationProcess copy;

  Rehearsal(Stage stage) {
    this.stage = stage;
    kafka = stage.closing(Probes.onKafka(stage.plan(), stage.venue(), stage.topic()));
    kafka.prepare();
    migration =
        Migration.of(stage.venue().url(Venue.Link.DIRECT), stage.venue().kafkaUrl(), stage.topic())
            .build();
  }

  Stage stage() {
    return stage;
  }

  void startCopy() {
    MigrationProcess started = new MigrationProcess(stage, Verb.RUN, "");
    started.await("the copy's first commit", () -> started.copied() >= 0);
    copy = started;
  }

  /**
   * Freezes the copy before asking, so that the transaction cannot end between the answer and the
   * signal.
   */
  void killCopy() {
    MigrationProcess doomed = runningCopy();
    doomed.await(
        "the copy to open a transaction",
        () -> {
          if (!stage.workload().isFlowing()) {
            stage.workload().send(BURST / 10, Rate.UNLIMITED);
          }
          doomed.child().freeze();
          boolean open =
              transactions()
                  .anyMatch(
                      listing ->
                          listing.transactionalId().contains(".copy:")
                              && listing.state() == TransactionState.ONGOING);
          if (!open) {
            doomed.child().thaw();
          }
          return open;
        });
    doomed.kill("while Kafka listed its transaction as open");
    startCopy();
  }

  void cutOver(String name, boolean kill) {
    String group = stage.setup().brokerGroup(name);
    long start = System.nanoTime();
    List<Member> members = membersOf(group);
    stage.consumers().stop(members);
    if (kill) {
      MigrationProcess doomed = new MigrationProcess(stage, Verb.CUTOVER, group);
      doomed.await(
          "the cutover to begin its commit",
          () ->
              transactions()
                  .anyMatch(listing -> listing.transactionalId().endsWith(".group:" + group)));
      doomed.kill("after it had registered to commit the offsets of " + name);
    }
    requireMoved(migration.cutover(List.of(group), NO_REPEATS));
    restart(members, kafka, kafkaUrl());
    reportPause("The group " + name, start, "its cutover");
  }

  void moveProducers(boolean kill) {
    stage
        .workload()
        .paused(
            () -> {
              long start = System.nanoTime();
              if (kill) {
                killCopy();
                stage.workload().awaitOutcomes();
              }
              verify();
              stage.workload().moveTo(kafkaUrl());
              reportPause("The producer", start, "the drain");
            });
  }

  void rollBack(boolean kill) {
    stage
        .workload()
        .paused(
            () -> {
              stage.drain().settle();
              long start = System.nanoTime();
              List<Member> members = stage.consumers().live();
              stage.consumers().stop(members);
              stage.workload().send(BURST, Rate.UNLIMITED);
              stage.workload().awaitOutcomes();
              if (kill) {
                MigrationProcess doomed = new MigrationProcess(stage, Verb.ROLLBACK, "");
                doomed.await("the rollback to carry records back", () -> doomed.copied() > 0);
                doomed.kill(
                    "after carrying back "
                        + Words.number(doomed.copied())
                        + " of the "
                        + Words.number(BURST)
                        + " records that no group had handled");
              }
              requireMoved(
                  migration
                      .rollback(List.of(), NO_REPEATS, CopyOptions.BACKLOG, CopyListener.QUIET)
                      .groups());
              restart(members, stage.probe(), stage.venue().url(Venue.Link.CONSUMERS));
              stage.workload().moveTo(stage.venue().url(Venue.Link.PUBLISHERS));
              reportPause("Every group", start, "the rollback");
              // The copy is still following, so this would show a record that looped.
              verify();
            });
  }

  void restartOnKafka(String name) {
    restart(membersOf(stage.setup().brokerGroup(name)), kafka, kafkaUrl());
  }

  @Override
  public void close() {
    migration.close();
  }

  private void verify() {
    Verification verification = migration.verify(PATIENCE);
    runningCopy().requireAlive();
    if (!verification.notes().isEmpty()) {
      throw new InconclusiveException(String.join(" ", verification.notes()));
    }
    if (!verification.ok()) {
      stage.convict("'migrate verify' found " + verification.faults() + ".");
    }
    stage.observe("'migrate verify' matched " + Words.count(verification.matched(), "message"));
  }

  private static void requireMoved(List<Handover> handovers) {
    for (Handover handover : handovers) {
      if (handover.outcome() == Handover.Outcome.REFUSED) {
        throw new InconclusiveException(
            "The group "
                + handover.group()
                + " was not moved. "
                + String.join(" ", handover.notes()));
      }
    }
  }

  /** The latest consumer of each name in a group. */
  private List<Member> membersOf(String group) {
    return stage.consumers().all().stream()
        .filter(member -> member.group().filter(group::equals).isPresent())
        .map(Member::name)
        .distinct()
        .map(stage.consumers()::named)
        .toList();
  }

  private void restart(List<Member> members, Probe side, String url) {
    for (Member member : members) {
      stage.moveGroup(member.group().orElseThrow(), side);
      stage
          .consumers()
          .start(
              new Role(
                  member.name(),
                  Optional.of(member.judgedAs()),
                  Optional.empty(),
                  Map.of(),
                  Behaviour.PROMPT,
                  Optional.empty(),
                  false),
              url);
    }
  }

  private void reportPause(String who, long startNanos, String what) {
    stage.observe(
        String.format(
            Locale.ROOT,
            "%s paused for %.1f s during %s",
            who,
            (double) (System.nanoTime() - startNanos) / 1e9,
            what));
  }

  private Stream<TransactionListing> transactions() {
    KafkaBroker broker = stage.venue().kafka();
    return broker.answer(broker.admin().listTransactions().all()).stream()
        .filter(listing -> listing.transactionalId().startsWith(stage.topic() + "."));
  }

  private String kafkaUrl() {
    return stage.venue().kafkaUrl();
  }

  private MigrationProcess runningCopy() {
    if (copy == null) {
      throw new InconclusiveException("The scenario has no copy running. Add 'start-copy' first.");
    }
    return copy;
  }
}
