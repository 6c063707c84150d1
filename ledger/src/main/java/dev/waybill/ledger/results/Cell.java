package dev.waybill.ledger.results;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The result of one scenario on one profile. Make one with {@link #builder}.
 *
 * @param repeat which run of this pair it is, from 1
 * @param reason why the verdict is not {@code as-expected}
 * @param endedEarly whether it stopped before the drain, so that loss was not judged
 * @param groups how many groups were each owed every confirmed message
 * @param fault the proof; {@link FaultProof#NONE} where the scenario has no fault
 * @param question what the scenario asks
 * @param imposesCap whether the scenario imposed a cap that the profile does not have
 * @param named whether the user asked for the scenario by name
 * @param examples a few ids for each anomaly that showed
 * @param recoverySeconds from the end of the last fault until its backlog was handled
 * @param cause why the anomaly showed, in one sentence
 * @param rerun the command that runs this cell again
 * @param history the history's folder, relative to the report's
 * @param logs log files, relative to the report's folder
 * @param origin in merged results, the folder and servers that the cell came from
 */
public record Cell(
    String scenario,
    String profile,
    int repeat,
    Verdict verdict,
    @Nullable String reason,
    boolean endedEarly,
    Sent sent,
    long lost,
    long duplicates,
    long reordered,
    long unexpected,
    long deadLettered,
    int groups,
    FaultProof fault,
    String question,
    ProfileInfo profileInfo,
    boolean imposesCap,
    boolean named,
    Map<String, String> settings,
    List<Expectation> expectations,
    Map<Anomaly, List<String>> examples,
    @Nullable LostAs lostAs,
    @Nullable DuplicatedAs duplicatedAs,
    @Nullable Double recoverySeconds,
    @Nullable Latency latency,
    long peakBacklog,
    List<String> observations,
    @Nullable String cause,
    @Nullable Fix fix,
    @Nullable Timeline timeline,
    @Nullable Life life,
    @Nullable String rerun,
    @Nullable String history,
    List<String> logs,
    @Nullable String origin) {

  public Cell {
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    expectations = List.copyOf(expectations);
    examples = Collections.unmodifiableMap(new TreeMap<>(examples));
    observations = List.copyOf(observations);
    logs = List.copyOf(logs);
  }

  /** Starts a cell that is inconclusive until it is given a verdict. */
  public static CellBuilder builder(String scenario, String profile) {
    return new CellBuilder(scenario, profile);
  }

  /** Starts a changed copy of this cell. */
  public CellBuilder toBuilder() {
    return new CellBuilder(this);
  }

  /** What was sent and the five counts. */
  public Counts counts() {
    return new Counts(sent, lost, duplicates, reordered, unexpected, deadLettered);
  }

  /** Whether the anomalies that it counts are the profile's. */
  public boolean conclusive() {
    return verdict == Verdict.AS_EXPECTED || verdict == Verdict.VIOLATED;
  }

  /** Whether it also ran to its end, so that a count of 0 can be relied on. */
  public boolean complete() {
    return conclusive() && !endedEarly;
  }
}
