package dev.waybill.brokers.local;

import java.io.PrintStream;

/**
 * Formats a node's storage and runs it, in one JVM. It is copied alone to that JVM's class path,
 * and uses reflection because the broker is not on this module's.
 */
final class KafkaMain {
  private KafkaMain() {}

  /** Takes the path of a server.properties and a cluster id. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    String[] format = {
      "format", "--ignore-formatted", "--config", arguments[0], "--cluster-id=" + arguments[1]
    };
    Class.forName("kafka.tools.StorageTool")
        .getMethod("execute", String[].class, PrintStream.class)
        .invoke(null, format, System.out);
    Class.forName("kafka.Kafka")
        .getMethod("main", String[].class)
        .invoke(null, (Object) new String[] {arguments[0]});
  }
}
