package dev.waybill.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** One call of the command line in this process. */
record Invocation(int exitCode, String out, String err) {
  static Invocation of(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        Waybill.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(Stream.of(words).map(String::valueOf).toArray(String[]::new));
    return new Invocation(exitCode, out.toString(), err.toString());
  }
}
