package dev.waybill.ledger.results;

import java.util.List;

/** Whether a cell's fault fired, how long it lasted, and how we know. */
public record FaultProof(boolean fired, double seconds, List<String> evidence) {
  public static final FaultProof NONE = new FaultProof(false, 0, List.of());

  public FaultProof {
    evidence = List.copyOf(evidence);
  }
}
