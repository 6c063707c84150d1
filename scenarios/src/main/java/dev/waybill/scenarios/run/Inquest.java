package dev.waybill.scenarios.run;

import dev.waybill.brokers.BrokerException;
import dev.waybill.ledger.check.Findings;
import dev.waybill.ledger.check.GroupFindings;
import dev.waybill.ledger.history.EventKind;
import dev.waybill.ledger.history.History;
import dev.waybill.ledger.results.CellBuilder;
import dev.waybill.ledger.results.Counts;
import dev.waybill.ledger.results.DuplicatedAs;
import dev.waybill.ledger.results.LostAs;
import dev.waybill.scenarios.client.Payloads;
import dev.waybill.scenarios.model.Trait;
import dev.waybill.scenarios.probe.Probe;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.transport.Message;
import dev.waybill.transport.TransportException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.roaringbitmap.RoaringBitmap;

/** Asks the broker, after the drain, what became of the lost and the repeated messages. */
final class Inquest {
  private final Stage stage;
  private final History history;
  private final Findings findings;
  private long destroyed;
  private long stranded;
  private long skipped;
  private long stalled;
  private long storedTwice;

  private Inquest(Stage stage, History history, Findings findings) {
    this.stage = stage;
    this.history = history;
    this.findings = findings;
  }

  /** The answers, unless the probe cannot see the messages. */
  static Optional<Inquest> hold(Stage stage, History history, Findings findings) {
    Inquest inquest = new Inquest(stage, history, findings);
    try {
      for (GroupFindings group : findings.groups()) {
        if ((!group.lost().isEmpty() || group.duplicates() > 0) && !inquest.examine(group)) {
          return Optional.empty();
        }
      }
    } catch (TransportException | BrokerException | KafkaException e) {
      stage.observe("The broker could not say what became of the messages. " + e.getMessage());
      return Optional.empty();
    }
    long gone = inquest.destroyed + inquest.skipped;
    if (stage.isStalled() && !stage.plan().has(Trait.OWN_CAP) && gone > 0) {
      stage.convict("Of the messages behind the stall, " + gone + " will never be delivered.");
    }
    return Optional.of(inquest);
  }

  void fill(CellBuilder cell) {
    Counts counts = findings.counts();
    if (counts.lost() > 0) {
      cell.lostAs(new LostAs(destroyed, stranded, skipped, stalled));
    }
    if (counts.duplicates() > 0) {
      cell.duplicatedAs(new DuplicatedAs(storedTwice, counts.duplicates() - storedTwice));
    }
  }

  private boolean examine(GroupFindings group) {
    String onBroker =
        stage.consumers().all().stream()
            .filter(member -> member.judgedAs().equals(group.name()))
            .flatMap(member -> member.group().stream())
            .findFirst()
            .orElseGet(() -> stage.setup().brokerGroup(group.name()));
    RoaringBitmap unfound = group.lost().clone();
    Map<Integer, Integer> copies = new HashMap<>();
    Probe probe = stage.probeOf(onBroker);
    boolean seen =
        probe.scan(
            onBroker,
            (message, where) -> {
              int id = idOf(message);
              if (unfound.checkedRemove(id)) {
                found(where);
              } else if (group.duplicated().contains(id)) {
                copies.merge(id, 1, Integer::sum);
              }
            });
    if (!unfound.isEmpty() && !probe.equals(stage.probe())) {
      // What a migration left behind is still on the first broker.
      stage
          .probe()
          .scan(
              onBroker,
              (message, where) -> {
                if (unfound.checkedRemove(idOf(message))) {
                  found(where);
                }
              });
    }
    destroyed += unfound.getLongCardinality();
    countStoredTwice(group, copies);
    return seen;
  }

  private int idOf(Message message) {
    long claimed = stage.setup().payloads().claimedId(message);
    return claimed < Payloads.FIRST_MARKER ? (int) claimed : -1;
  }

  private void found(Probe.Whereabouts where) {
    if (where == Probe.Whereabouts.BEHIND) {
      skipped++;
    } else if (where == Probe.Whereabouts.PENDING && !stage.isStalled()) {
      stranded++;
    } else {
      stalled++;
    }
  }

  /** Where handling removes a copy, each delivery that was not marked as a repeat was one. */
  private void countStoredTwice(GroupFindings group, Map<Integer, Integer> copies) {
    Map<Integer, Integer> handlings = new HashMap<>();
    boolean countDeliveries =
        stage.probe().consumesCopies() && stage.plan().has(Trait.HARNESS_CLIENT);
    history.replay(
        EnumSet.of(EventKind.RECEIVED, EventKind.HANDLED),
        event -> {
          if (event.actor().group().equals(group.name())
              && group.duplicated().contains(event.id())) {
            if (event.kind() == EventKind.HANDLED) {
              handlings.merge(event.id(), 1, Integer::sum);
            } else if (countDeliveries && !event.redelivered()) {
              copies.merge(event.id(), 1, Integer::sum);
            }
          }
        });
    copies.forEach(
        (id, stored) -> storedTwice += Math.min(stored, handlings.getOrDefault(id, 1)) - 1);
  }
}
