package dev.waybill.cli;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.reports.summary.Words;
import dev.waybill.scenarios.model.Labels;
import dev.waybill.scenarios.model.Secrets;
import dev.waybill.transport.TransportException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns every failure into one message, with no secret in it, and an exit code. */
final class Failures {
  private Failures() {}

  static int refuse(ParameterException wrong) {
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

  static int report(Exception failure, PrintWriter err) {
    Throwable cause =
        failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
    if (cause instanceof StandardOutput.Failure) {
      // Judged once the command has ended, like a write that a PrintWriter kept quiet about.
      return ExitCode.AS_EXPECTED;
    }
    if (cause instanceof CancellationException && OnInterrupt.signalled()) {
      return ExitCode.INCONCLUSIVE;
    }
    if (cause instanceof IllegalArgumentException) {
      say(err, cause.getMessage());
      return ExitCode.BAD_INPUT;
    }
    if (cause instanceof TransportException
        || cause instanceof BrokerException
        || cause instanceof UnavailableException) {
      say(err, cause.getMessage());
    } else if (failure instanceof UncheckedIOException
        && !String.valueOf(cause).equals(failure.getMessage())) {
      // The wrapper has words of its own, which say what was being done.
      say(err, failure.getMessage());
    } else if (cause instanceof IOException) {
      say(
          err,
          "A file could not be read or written: "
              + cause.getMessage()
              + " ("
              + cause.getClass().getSimpleName()
              + "). Check that its folder is writable and that the disk has room.");
    } else {
      say(err, "Waybill could not go on, which is a bug:");
      failure.printStackTrace(err);
    }
    return ExitCode.INCONCLUSIVE;
  }

  private static void say(PrintWriter err, @Nullable String message) {
    Secrets.hideInUrls(String.valueOf(message)).lines().map(Words::printable).forEach(err::println);
  }
}
