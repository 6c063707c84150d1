package dev.waybill.ledger.results;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the parts of a {@link Cell}, which says what each one means. */
public final class CellBuilder {
  private final String scenario;
  private final String profile;
  private Verdict verdict = Verdict.INCONCLUSIVE;
  private @Nullable String reason = "The cell was not judged.";
  private boolean endedEarly;
  private int repeat = 1;
  private Counts counts = Counts.NONE;
  private int groups = 1;
  private FaultProof fault = FaultProof.NONE;
  private String question = "";
  private ProfileInfo profileInfo = ProfileInfo.NONE;
  private boolean imposesCap;
  private boolean named;
  private Map<String, String> settings = Map.of();
  private List<Expectation> expectations = List.of();
  private Map<Anomaly, List<String>> examples = Map.of();
  private @Nullable LostAs lostAs;
  private @Nullable DuplicatedAs duplicatedAs;
  private @Nullable Double recoverySeconds;
  private @Nullable Latency latency;
  private long peakBacklog;
  private List<String> observations = List.of();
  private @Nullable String cause;
  private @Nullable Fix fix;
  private @Nullable Timeline timeline;
  private @Nullable Life life;
  private @Nullable String rerun;
  private @Nullable String history;
  private List<String> logs = List.of();
  private @Nullable String origin;

  CellBuilder(String scenario, String profile) {
    this.scenario = scenario;
    this.profile = profile;
  }

  CellBuilder(Cell cell) {
    this(cell.scenario(), cell.profile());
    verdict = cell.verdict();
    reason = cell.reason();
    endedEarly = cell.endedEarly();
    repeat = cell.repeat();
    counts = cell.counts();
    groups = cell.groups();
    fault = cell.fault();
    question = cell.question();
    profileInfo = cell.profileInfo();
    imposesCap = cell.imposesCap();
    named = cell.named();
    settings = cell.settings();
    expectations = cell.expectations();
    examples = cell.examples();
    lostAs = cell.lostAs();
    duplicatedAs = cell.duplicatedAs();
    recoverySeconds = cell.recoverySeconds();
    latency = cell.latency();
    peakBacklog = cell.peakBacklog();
    observations = cell.observations();
    cause = cell.cause();
    fix = cell.fix();
    timeline = cell.timeline();
    life = cell.life();
    rerun = cell.rerun();
    history = cell.history();
    logs = cell.logs();
    origin = cell.origin();
  }

  public CellBuilder asExpected() {
    return verdict(Verdict.AS_EXPECTED, null);
  }

  public CellBuilder verdict(Verdict verdict, @Nullable String reason) {
    this.verdict = verdict;
    this.reason = reason;
    return this;
  }

  public CellBuilder endedEarly(boolean endedEarly) {
    this.endedEarly = endedEarly;
    return this;
  }

  public CellBuilder repeat(int repeat) {
    this.repeat = repeat;
    return this;
  }

  public CellBuilder counts(Counts counts) {
    this.counts = counts;
    return this;
  }

  public CellBuilder groups(int groups) {
    this.groups = groups;
    return this;
  }

  public CellBuilder fault(FaultProof fault) {
    this.fault = fault;
    return this;
  }

  public CellBuilder question(String question) {
    this.question = question;
    return this;
  }

  public CellBuilder profileInfo(ProfileInfo profileInfo) {
    this.profileInfo = profileInfo;
    return this;
  }

  public CellBuilder imposesCap(boolean imposesCap) {
    this.imposesCap = imposesCap;
    return this;
  }

  public CellBuilder named(boolean named) {
    this.named = named;
    return this;
  }

  public CellBuilder settings(Map<String, String> settings) {
    this.settings = settings;
    return this;
  }

  public CellBuilder expectations(List<Expectation> expectations) {
    this.expectations = expectations;
    return this;
  }

  public CellBuilder examples(Map<Anomaly, List<String>> examples) {
    this.examples = examples;
    return this;
  }

  public CellBuilder lostAs(@Nullable LostAs lostAs) {
    this.lostAs = lostAs;
    return this;
  }

  public CellBuilder duplicatedAs(@Nullable DuplicatedAs duplicatedAs) {
    this.duplicatedAs = duplicatedAs;
    return this;
  }

  public CellBuilder recoverySeconds(@Nullable Double recoverySeconds) {
    this.recoverySeconds = recoverySeconds;
    return this;
  }

  public CellBuilder latency(@Nullable Latency latency) {
    this.latency = latency;
    return this;
  }

  public CellBuilder peakBacklog(long peakBacklog) {
    this.peakBacklog = peakBacklog;
    return this;
  }

  public CellBuilder observations(List<String> observations) {
    this.observations = observations;
    return this;
  }

  public CellBuilder cause(@Nullable String cause) {
    this.cause = cause;
    return this;
  }

  public CellBuilder fix(@Nullable Fix fix) {
    this.fix = fix;
    return this;
  }

  public CellBuilder timeline(@Nullable Timeline timeline) {
    this.timeline = timeline;
    return this;
  }

  public CellBuilder life(@Nullable Life life) {
    this.life = life;
    return this;
  }

  public CellBuilder rerun(@Nullable String rerun) {
    this.rerun = rerun;
    return this;
  }

  public CellBuilder history(@Nullable String history) {
    this.history = history;
    return this;
  }

  public CellBuilder logs(List<String> logs) {
    this.logs = logs;
    return this;
  }

  public CellBuilder origin(@Nullable String origin) {
    this.origin = origin;
    return this;
  }

  public Cell build() {
    return new Cell(
        scenario,
        profile,
        repeat,
        verdict,
        reason,
        endedEarly,
        counts.sent(),
        counts.lost(),
        counts.duplicates(),
        counts.reordered(),
        counts.unexpected(),
        counts.deadLettered(),
        groups,
        fault,
        question,
        profileInfo,
        imposesCap,
        named,
        settings,
        expectations,
        examples,
        lostAs,
        duplicatedAs,
        recoverySeconds,
        latency,
        peakBacklog,
        observations,
        cause,
        fix,
        timeline,
        life,
        rerun,
        history,
        logs,
        origin);
  }
}
