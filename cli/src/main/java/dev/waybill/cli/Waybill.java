package dev.waybill.cli;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Secrets;
import dev.waybill.scenarios.run.Runner;
import dev.waybill.transport.TransportException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, which turns every failure into one message and an exit code. */
@Command(
    name = "waybill",
    description = "Accounts for every message on Redis Pub/Sub, Lists, Streams and Kafka.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    usageHelpAutoWidth = false,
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
    })
public final class Waybill {
  /** For picocli. */
  public Waybill() {}

  public static void main(String[] arguments) {
    int exitCode = ExitCode.INCONCLUSIVE;
    try {
      exitCode = commandLine().execute(arguments);
    } catch (OutOfMemoryError e) {
      System.err.println("Waybill ran out of memory. Allow more, as in JAVA_OPTS=-Xmx8g.");
    } catch (Error e) {
      // Left alone, the JVM would exit with 1, which says that a guarantee was violated.
      System.err.println("Waybill could not go on: " + e);
    }
    System.exit(exitCode);
  }

  static CommandLine commandLine() {
    return new CommandLine(new Waybill())
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((wrong, arguments) -> refuse(wrong))
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> fail(failure, command.getErr()));
  }

  private static int refuse(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    String message = String.valueOf(wrong.getMessage());
    if (wrong instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      message = String.valueOf(describe(unmatched));
    } else if (message.equals("Missing required subcommand")) {
      command.usage(command.getErr());
      return ExitCode.BAD_INPUT;
    }
    String name = command.getCommandSpec().qualifiedName();
    say(
        command.getErr(),
        message + (message.matches("(?s).*[.?]") ? "" : ".") + " See '" + name + " --help'.");
    return ExitCode.BAD_INPUT;
  }

  /** Only the first stray word is shown, since a later one may be a mistyped option's secret. */
  private static @Nullable String describe(UnmatchedArgumentException unmatched) {
    CommandLine command = unmatched.getCommandLine();
    String word = unmatched.getUnmatched().get(0);
    if (unmatched.isUnknownOption()) {
      return Labels.unknown(
              "option", word.split("=", 2)[0], command.getCommandSpec().optionsMap().keySet())
          .getMessage();
    }
    return command.getSubcommands().isEmpty()
        ? "Unexpected argument '" + word + "'."
        : Labels.unknown("command", word, command.getSubcommands().keySet()).getMessage();
  }

  private static int fail(Exception failure, PrintWriter err) {
    Throwable cause =
        failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
    if (cause instanceof IllegalArgumentException) {
      say(err, cause.getMessage());
      return ExitCode.BAD_INPUT;
    }
    if (cause instanceof TransportException
        || cause instanceof BrokerException
        || cause instanceof UnavailableException) {
      say(err, cause.getMessage());
    } else if (cause instanceof IOException) {
      say(
          err,
          "A file could not be read or written: "
              + cause.getMessage()
              + " ("
              + cause.getClass().getSimpleName()
              + ").");
    } else {
      say(err, "Waybill could not go on, which is a bug:");
      failure.printStackTrace(err);
      err.flush();
    }
    return ExitCode.INCONCLUSIVE;
  }

  private static void say(PrintWriter err, @Nullable String message) {
    Secrets.hideInUrls(String.valueOf(message)).lines().map(Words::printable).forEach(err::println);
    err.flush();
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"waybill " + Runner.version()};
    }
  }
}
