package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.reports.Terminal;
import dev.waybill.scenarios.run.Runner;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point: the commands, and what they all share of the process. */
@Command(
    name = "waybill",
    description = "Accounts for every message on Redis Pub/Sub, Lists, Streams and Kafka.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Waybill.Version.class,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:All as expected, and every requirement met.",
      "1:A guarantee, requirement, baseline or verification was violated.",
      "2:Wrong arguments or input.",
      "3:Nothing was violated, but something was inconclusive or out of reach."
    },
    subcommands = {
      RunCommand.class,
      ListCommand.class,
      HistoryCommand.class,
      CheckCommand.class,
      ReportCommand.class,
      CompareCommand.class,
      AdviseCommand.class,
      PublishCommand.class,
      ConsumeCommand.class,
      InspectCommand.class,
      MigrateCommand.class,
      BenchCommand.class,
      BrokersCommand.class,
    })
public final class Waybill {
  /** The least that picocli takes. */
  private static final int NARROWEST_HELP = 55;

  private static final int WIDEST_HELP = 100;

  /**
   * Netty will not log to a silent SLF4J, and warns here instead, as in a container with no
   * network.
   */
  private static final Logger NETTY_LOG = Logger.getLogger("io.netty");

  /** For picocli. */
  public Waybill() {}

  public static void main(String[] arguments) {
    NETTY_LOG.setLevel(Level.OFF);
    System.setOut(new PrintStream(StandardOutput.STREAM, false, UTF_8));
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    OnInterrupt.watch(err);
    int exitCode = ExitCode.INCONCLUSIVE;
    try {
      exitCode = execute(arguments);
    } catch (OutOfMemoryError e) {
      err.println("Waybill ran out of memory. Allow more, as in JAVA_OPTS=-Xmx8g.");
    } catch (Error e) {
      // Left alone, the JVM would exit with 1, which says that a guarantee was violated.
      err.println("Waybill could not go on: " + e);
    } finally {
      OnInterrupt.commandEnded();
    }
    System.exit(exitCode);
  }

  static CommandLine commandLine() {
    return new CommandLine(new Waybill())
        .setExpandAtFiles(false)
        .setUsageHelpWidth(
            Math.max(NARROWEST_HELP, Math.min(Terminal.detect().width(), WIDEST_HELP)))
        .setParameterExceptionHandler((wrong, arguments) -> Failures.refuse(wrong))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> Failures.report(failure, command.getErr()));
  }

  private static int execute(String[] arguments) {
    CommandLine command = commandLine();
    // Set here, so that every subcommand shares the one writer that is flushed below.
    command.setOut(command.getOut());
    int exitCode = command.execute(arguments);
    command.getOut().flush();
    Optional<String> complaint = StandardOutput.STREAM.complaint();
    complaint.ifPresent(command.getErr()::println);
    return complaint.isPresent() && exitCode == ExitCode.AS_EXPECTED
        ? ExitCode.INCONCLUSIVE
        : exitCode;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"waybill " + Runner.version()};
    }
  }
}
