package dev.waybill.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.brokers.RedisBroker;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Verdict;
import dev.waybill.scenarios.client.HandlerUnderTest;
import dev.waybill.scenarios.client.PublisherUnderTest;
import dev.waybill.scenarios.client.Site;
import dev.waybill.scenarios.junit.CellAssert;
import dev.waybill.scenarios.junit.RealBrokers;
import dev.waybill.scenarios.junit.Scenarios;
import dev.waybill.scenarios.pitfalls.Idempotent;
import dev.waybill.transport.Handler;
import dev.waybill.transport.Message;
import dev.waybill.transport.Publisher;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A user's handler, publisher and tests, as JUnit runs them. */
public final class OwnCodeTest {
  @TempDir Path folder;

  /** Remembers in its own memory, which a crash wipes. */
  public static final class Forgetful implements HandlerUnderTest {
    @Override
    public Handler create(Site site, Handler effect) {
      Set<String> seen = ConcurrentHashMap.newKeySet();
      return delivery -> {
        if (seen.add(delivery.message().text())) {
          effect.handle(delivery);
        }
      };
    }
  }

  /** Reports success without waiting to hear, and forgets one message. */
  public static final class Optimistic implements PublisherUnderTest {
    @Override
    public Function<Message, CompletableFuture<?>> create(Site site) {
      Publisher publisher = site.transport().publisher(site.topic());
      return message ->
          message.text().equals("order 7")
              ? CompletableFuture.completedFuture("sent")
              : publisher.publish(message);
    }
  }

  private Scenarios crash() {
    return Scenarios.named("crash-before-ack")
        .on("streams")
        .set("batch", 1)
        .set("messages", 20)
        .reportTo(folder);
  }

  @TestFactory
  Stream<DynamicTest> anIdempotentHandlerHasItsEffectOnce() {
    return crash()
        .messages("{\"order\": {{id}}}")
        .handler(Idempotent.class)
        .tests(CellAssert::isClean);
  }

  @Test
  void aHandlerThatIsNotIdempotentFailsWithTheMessageNamed() {
    DynamicTest test =
        crash()
            .handler(Forgetful.class)
            .tests(CellAssert::hasNoDuplicates)
            .findFirst()
            .orElseThrow();

    assertThatThrownBy(test.getExecutable()::execute)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("crash-before-ack on streams")
        .hasMessageContaining("observed 1 duplicate. Messages: 10.");
  }

  @Test
  void aPublisherThatConfirmsWhatItNeverSentIsConvicted() {
    Cell cell =
        Scenarios.named("baseline")
            .on("list")
            .set("drain-timeout", "2s")
            .messages("order {{id}}")
            .publisher(Optimistic.class)
            .reportTo(folder)
            .run()
            .cells()
            .get(0);

    assertThatThrownBy(() -> CellAssert.assertThat(cell).isAsExpected())
        .hasMessageContaining("is violated")
        .hasMessageContaining("(id 7)");
  }

  @Test
  void noAssertionPassesOnACellThatProvesNothing() {
    Cell cell =
        Cell.builder("baseline", "list").verdict(Verdict.INCONCLUSIVE, "It never ran.").build();

    assertThatThrownBy(() -> CellAssert.assertThat(cell).hasNoLoss())
        .hasMessageContaining("is inconclusive: It never ran.");
  }

  @Test
  @ExtendWith(RealBrokers.class)
  void theExtensionHandsOverARealBrokerAndItsFaults(RedisBroker redis) {
    redis.command("SET", "kept", "in memory only");

    redis.kill();
    redis.restart();

    assertThat(redis.command("GET", "kept")).isNull();
  }
}
