package dev.waybill.cli;

import dev.waybill.migration.Handover;
import dev.waybill.migration.HandoverOptions;
import dev.waybill.migration.Migration;
import dev.waybill.migration.MigrationException;
import dev.waybill.migration.Rollback;
import dev.waybill.migration.Verification;
import dev.waybill.migration.copy.CopyOptions;
import dev.waybill.transport.spi.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code waybill migrate} and its verbs. */
@Command(
    name = "migrate",
    description = "Move a live topic from Redis to Kafka, prove it, and go back if need be.")
final class MigrateCommand {
  /** What a copy may go without. */
  static final class Waivers {
    @Option(
        names = "--allow-keyless",
        description = "Copy an entry that lacks the key field with no key.")
    boolean allowKeyless;

    @Option(
        names = "--skip",
        paramLabel = "ID",
        description = "Leave out this entry, which cannot be copied.")
    Set<String> skip = new LinkedHashSet<>();

    @Option(
        names = "--accept-missing",
        description = "Go on after trimming or retention has overtaken the copy.")
    boolean acceptMissing;

    CopyOptions options(boolean follow) {
      return new CopyOptions(follow, allowKeyless, skip, acceptMissing);
    }
  }

  /** How long a running copy gets. */
  static final class Waiting {
    @Option(
        names = "--wait",
        paramLabel = "DURATION",
        description = "How long a running copy gets to catch up. Default: 5s.")
    String wait = "5s";

    Duration patience() {
      return Durations.parse(wait);
    }
  }

  /** Which groups move, and at what price. */
  static final class Moves {
    @Option(
        names = "--group",
        paramLabel = "G",
        description = "A group whose consumers are stopped.")
    List<String> groups = new ArrayList<>();

    @Option(
        names = "--max-redeliver",
        paramLabel = "N",
        description =
            "Refuse if more handled messages would come again. Default: 0 for cutover, no limit for rollback.")
    Optional<Long> maxRedeliver = Optional.empty();

    @Option(names = "--dry-run", description = "Only report.")
    boolean dryRun;

    @Mixin Waiting waiting;

    HandoverOptions options(long byDefault) {
      return new HandoverOptions(maxRedeliver.orElse(byDefault), dryRun, waiting.patience());
    }

    int exitCode(List<Handover> handovers) {
      return !dryRun
              && handovers.stream().anyMatch(each -> each.outcome() == Handover.Outcome.REFUSED)
          ? ExitCode.VIOLATED
          : ExitCode.AS_EXPECTED;
    }
  }

  @Spec CommandSpec spec;

  @Command(
      description =
          "Show the backlog, the groups, a sample, the risks and the next commands. It changes nothing.")
  int plan(@Mixin MigrationArguments arguments) {
    return with(
        arguments,
        (migration, output) -> {
          output.plan(migration.plan());
          return ExitCode.AS_EXPECTED;
        });
  }

  @Command(description = "Copy what is new, exactly once. It can be killed and run again.")
  int run(
      @Mixin MigrationArguments arguments,
      @Mixin Waivers waivers,
      @Option(names = "--follow", description = "Keep up until Ctrl-C.") boolean follow) {
    return copying(
        arguments,
        (migration, output) -> {
          output.copied(migration.run(waivers.options(follow), output.progress()), follow);
          return ExitCode.AS_EXPECTED;
        });
  }

  @Command(
      description =
          "Say how far the copy is, which side each group is on, and what may happen next.")
  int status(@Mixin MigrationArguments arguments) {
    return with(
        arguments,
        (migration, output) -> {
          output.status(migration.status());
          return ExitCode.AS_EXPECTED;
        });
  }

  @Command(description = "Compare both sides by id, content and order.")
  int verify(@Mixin MigrationArguments arguments, @Mixin Waiting waiting) {
    return with(
        arguments,
        (migration, output) -> {
          Verification verification = migration.verify(waiting.patience());
          output.verification(verification);
          return verification.ok() ? ExitCode.AS_EXPECTED : ExitCode.VIOLATED;
        });
  }

  @Command(
      description = "Turn a Redis group's position, with its pending entries, into Kafka offsets.")
  int cutover(@Mixin MigrationArguments arguments, @Mixin Moves moves) {
    return with(
        arguments,
        (migration, output) -> {
          List<Handover> handovers = migration.cutover(moves.groups, moves.options(0));
          output.cutover(handovers);
          return moves.exitCode(handovers);
        });
  }

  @Command(
      description =
          "Carry what only Kafka has back to the stream, and move groups back: those named, or else all.")
  int rollback(@Mixin MigrationArguments arguments, @Mixin Moves moves, @Mixin Waivers waivers) {
    return copying(
        arguments,
        (migration, output) -> {
          Rollback rollback =
              migration.rollback(
                  moves.groups,
                  moves.options(Long.MAX_VALUE),
                  waivers.options(false),
                  output.rollbackProgress());
          output.rollback(rollback, moves.dryRun);
          return rollback.leftInKafka() > 0 ? ExitCode.VIOLATED : moves.exitCode(rollback.groups());
        });
  }

  /** On Ctrl-C the copy commits first, since an open transaction would hold consumers back. */
  @SuppressWarnings("try") // The hook only has to exist while the copy runs.
  private int copying(
      MigrationArguments arguments, ToIntBiFunction<Migration, MigrationOutput> verb) {
    return with(
        arguments,
        (migration, output) -> {
          try (OnInterrupt interrupt = new OnInterrupt(migration::stop)) {
            return verb.applyAsInt(migration, output);
          }
        });
  }

  private int with(MigrationArguments arguments, ToIntBiFunction<Migration, MigrationOutput> verb) {
    MigrationOutput output =
        new MigrationOutput(
            spec.commandLine().getOut(), spec.commandLine().getErr(), arguments.json);
    try (Migration migration = arguments.build()) {
      return verb.applyAsInt(migration, output);
    } catch (MigrationException e) {
      output.progress().warning(String.valueOf(e.getMessage()));
      return ExitCode.VIOLATED;
    }
  }
}
