package dev.waybill.scenarios.stage;

import dev.waybill.ledger.history.HistoryWriter;
import dev.waybill.scenarios.client.Payloads;
import dev.waybill.scenarios.client.Place;
import dev.waybill.scenarios.client.PublisherSpec;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.probe.Probe;
import dev.waybill.scenarios.venue.Venue;
import java.nio.file.Path;

/**
 * What is fixed for one run of a cell.
 *
 * @param prefix unique to this run of this cell; every name on the broker starts with it
 */
public record Setup(
    CellPlan plan,
    Venue venue,
    Probe probe,
    String prefix,
    Payloads payloads,
    Path historyFolder,
    HistoryWriter history,
    CellLog log) {

  static String topic(CellPlan plan, String prefix) {
    return plan.subject().topic().orElse(prefix + "-orders");
  }

  public String topic() {
    return topic(plan, prefix);
  }

  /** The broker's name for a group that the scenario names. */
  public String brokerGroup(String group) {
    return plan.subject()
        .group()
        .filter(unused -> group.equals(Role.MAIN_GROUP))
        .orElse(prefix + "-" + group);
  }

  /** A publisher that goes through the publishers' proxy, if there is one. */
  public PublisherSpec publisher(String name) {
    Place place = new Place(venue.url(Venue.Link.PUBLISHERS), topic(), null, name);
    return new PublisherSpec(place, historyFolder.toString(), payloads, plan.clients());
  }
}
