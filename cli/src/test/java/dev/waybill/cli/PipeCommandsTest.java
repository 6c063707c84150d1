package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import dev.waybill.transport.Delivery;
import dev.waybill.transport.Subscription;
import dev.waybill.transport.Transport;
import dev.waybill.transport.TransportException;
import dev.waybill.transport.Transports;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** publish, consume and inspect. The adapters have their contract suite, so memory:// serves. */
final class PipeCommandsTest {
  private final String url = "memory://" + UUID.randomUUID();
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @ValueSource(strings = {"a\n\nü\n", "\uFEFFa\r\n\r\nü\r\n", "a\n\nü"})
  void linesSurviveHoweverTheFileWasSaved(String input) throws Exception {
    publish(input);

    assertThat(consume()).isEqualTo("a\n\nü\n");
    assertThat(err.toString()).contains("Published 3 messages to 'orders'.");
  }

  @Test
  void linesLongerThanTheBufferSurvive() throws Exception {
    String input = "short\n" + "x".repeat(300_000) + "\n" + "y\n".repeat(50_000);

    publish(input);

    assertThat(consume()).isEqualTo(input);
  }

  @Test
  void jsonComesBackAsItWentIn() throws Exception {
    String input =
        """
        {"key":"k","value":"two\\nlines","headers":{"h":"v","größe":""}}
        {"value":""}
        {"keyBase64":"/w==","valueBase64":"AP8=","headers":[{"name":"h","value":"1"},{"name":"h","valueBase64":"/g=="}]}
        """;

    publish(input, "--json");

    assertThat(consume("--json")).isEqualTo(input);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF{'key':'7','value':'1.50'}\r\n\r\n{'value':'b'}",
        "[\n  {\n    'value': 1.50,\n    'key': 7\n  },\n  {'key': null, 'value': 'b', 'headers': null}\n]\n"
      })
  void jsonIsReadAsPeopleSaveIt(String input) throws Exception {
    publish(input.replace('\'', '"'), "--json");

    assertThat(consume("--json"))
        .isEqualTo("{'key':'7','value':'1.50'}\n{'value':'b'}\n".replace('\'', '"'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'vaule':'b'} | unknown field 'vaule', nearest to 'value'",
        "{'key':'b'} | 'value' is missing",
        "{'value':{'id':1}} | must be a string",
        "{'valueBase64':'*'} | is not Base64",
        "{'value':'b','valueBase64':'AA=='} | repeats",
        "{'value':'b' | cannot be read as JSON",
        "'b' | must be an object"
      })
  void badJsonNamesItsLineAndKeepsWhatCameBefore(String line, String cause) throws Exception {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> publish(("{'value':'a'}\n" + line).replace('\'', '"'), "--json"))
        .withMessageContainingAll("Line 2", cause);

    assertThat(err.toString()).contains("Published 1 message to");
    assertThat(consume()).isEqualTo("a\n");
  }

  @Test
  void messageThatIsOnlyHeadersIsNotShownAsAnEmptyLine() throws Exception {
    String entry = "{\"value\":\"\",\"headers\":{\"id\":\"7\"}}\n";
    publish(entry, "--json");

    run(new InspectCommand());

    assertThat(out.toString()).contains("id=7");
    assertThat(consume()).isEqualTo(entry);
  }

  @Test
  void outageIsNotTakenForAnIdleTopic() {
    try (RedisBroker redis = LocalBrokers.forTests().redis()) {
      redis.command("XADD", "orders", "*", "value", "a");
      OutputStream killsRedis =
          new ByteArrayOutputStream() {
            @Override
            public void flush() {
              redis.kill();
            }
          };
      ConsumeCommand consume = new ConsumeCommand(killsRedis);
      new CommandLine(consume)
          .setErr(new PrintWriter(err))
          .parseArgs("redis-streams://" + redis.address(), "orders", "--group=g", "--idle=2s");

      assertThatThrownBy(consume::call).isInstanceOf(TransportException.class);
    }
  }

  @Test
  void endlessLineIsRefusedAtTheLimit() {
    InputStream zeros =
        new ByteArrayInputStream(new byte[0]) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            return length;
          }
        };

    assertThatIllegalArgumentException()
        .isThrownBy(() -> run(new PublishCommand(zeros)))
        .withMessageContaining("Line 1 is longer than max-message-size=16MiB");
  }

  @Test
  void countLeavesTheRestUntouched() throws Exception {
    publish("a\nb\nc\n");

    assertThat(consume("--count", "2")).isEqualTo("a\nb\n");

    try (Transport transport = Transports.open(url)) {
      assertThat(
              transport
                  .receiver(Subscription.shared("orders", "g"))
                  .fetch(Duration.ZERO)
                  .deliveries())
          .singleElement()
          .returns(false, Delivery::redelivered);
    }
  }

  @Test
  void whatCouldNotBeWrittenIsNotAcknowledged() throws Exception {
    publish("a\nb\n");

    assertThatIOException()
        .isThrownBy(
            () -> run(new ConsumeCommand(failingWith("No space left on device")), "--group", "g"))
        .withMessageContaining("No space left on device");

    assertThat(consume("--count", "2")).isEqualTo("a\nb\n");
  }

  @Test
  void inspectShowsLagAndKeepsEscapesOffTheTerminal() throws Exception {
    publish("\033[2Ja\nb\n");
    consume("--count", "1");

    run(new InspectCommand(), "--json");
    JsonNode json = JsonMapper.shared().readTree(out.toString());
    run(new InspectCommand());

    assertThat(json.at("/backlog").asInt()).isEqualTo(2);
    assertThat(json.at("/groups/0/lag").asInt()).isEqualTo(1);
    assertThat(json.at("/oldest/1/value").asString()).isEqualTo("b");
    assertThat(out.toString()).contains("g: lag 1, pending 0, stranded 0").doesNotContain("\033");
  }

  private void publish(String input, String... options) throws Exception {
    run(new PublishCommand(new ByteArrayInputStream(input.getBytes(UTF_8))), options);
  }

  private String consume(String... options) throws Exception {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    run(
        new ConsumeCommand(printed),
        Stream.concat(Stream.of("--group", "g", "--idle", "200ms"), Stream.of(options))
            .toArray(String[]::new));
    return printed.toString(UTF_8);
  }

  private void run(Callable<Integer> command, String... options) throws Exception {
    new CommandLine(command)
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .parseArgs(
            Stream.concat(Stream.of(url, "orders"), Stream.of(options)).toArray(String[]::new));
    assertThat(command.call()).isZero();
  }

  private static OutputStream failingWith(String message) {
    return new ByteArrayOutputStream() {
      @Override
      public void flush() throws IOException {
        throw new IOException(message);
      }
    };
  }
}
