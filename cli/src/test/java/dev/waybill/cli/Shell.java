package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A line of shell in which {@code waybill} is a real process, with real streams and signals. */
final class Shell {
  private Shell() {}

  /** All that the line prints, on either stream. */
  static String output(Path folder, String line) throws IOException {
    return new String(of(folder, line).start().getInputStream().readAllBytes(), UTF_8);
  }

  /** With {@code exec $WAYBILL} in the line, the process is Waybill itself. */
  static ProcessBuilder of(Path folder, String line) {
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-c", "waybill() { $WAYBILL \"$@\"; }; " + line);
    shell.environment().put("WAYBILL", "java -XX:TieredStopAtLevel=1 " + Waybill.class.getName());
    shell
        .environment()
        .put("PATH", System.getProperty("java.home") + "/bin:" + System.getenv("PATH"));
    shell.environment().put("CLASSPATH", absoluteClassPath());
    shell.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return shell.directory(folder.toFile()).redirectErrorStream(true);
  }

  private static String absoluteClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(":"))
        .map(entry -> Path.of(entry).toAbsolutePath().toString())
        .collect(Collectors.joining(":"));
  }
}
