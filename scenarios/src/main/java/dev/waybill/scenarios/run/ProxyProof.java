package dev.waybill.scenarios.run;

import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.client.Signal;
import dev.waybill.scenarios.model.CellPlan;
import dev.waybill.scenarios.probe.Probes;
import dev.waybill.scenarios.stage.Stage;
import dev.waybill.scenarios.venue.Venue;

/** Shows that a cell's messages went through its proxies. A handshake alone does not. */
final class ProxyProof {
  private ProxyProof() {}

  static void give(Stage stage) {
    if (stage.venue().proxies().isEmpty()) {
      return;
    }
    long published = stage.venue().proxy(Venue.Link.PUBLISHERS).traffic().bytesToServer();
    long delivered = stage.venue().proxy(Venue.Link.CONSUMERS).traffic().bytesToClient();
    long handled =
        stage.consumers().all().stream()
            .mapToLong(member -> member.count(Signal.Kind.HANDLED))
            .max()
            .orElse(0);
    long size = mayCompress(stage.plan()) ? 1 : stage.setup().payloads().size();
    String carried =
        "The proxy carried "
            + Words.count(published, "byte")
            + " from publishers and "
            + Words.number(delivered)
            + " to consumers";
    if (published < stage.tally().confirmedCount() * size || delivered < handled * size) {
      stage
          .faults()
          .misfire(carried + ", which is less than the messages hold, so some went around it.");
    } else {
      stage.faults().prove(carried);
    }
  }

  private static boolean mayCompress(CellPlan plan) {
    return !Probes.sendsUncompressed(plan) || plan.subject().clients().publisher() != null;
  }
}
