package dev.waybill.scenarios.junit;

import dev.waybill.brokers.Broker;
import dev.waybill.brokers.KafkaBroker;
import dev.waybill.brokers.RedisBroker;
import dev.waybill.brokers.local.LocalBrokers;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a test a real server for each {@link RedisBroker} or {@link KafkaBroker} parameter, and
 * ends it afterwards. The test can kill, restart and freeze it, and put a fault proxy in front.
 */
public final class RealBrokers implements ParameterResolver {
  private static final LocalBrokers SOURCE = LocalBrokers.forTests();

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == RedisBroker.class || type == KafkaBroker.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Broker broker =
        parameter.getParameter().getType() == RedisBroker.class ? SOURCE.redis() : SOURCE.kafka();
    context
        .getStore(ExtensionContext.Namespace.create(RealBrokers.class))
        .put(new Object(), broker);
    return broker;
  }
}
