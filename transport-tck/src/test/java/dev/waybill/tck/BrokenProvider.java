package dev.waybill.tck;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.waybill.transport.Guarantees;
import dev.waybill.transport.Receiver;
import dev.waybill.transport.memory.MemoryProvider;
import dev.waybill.transport.spi.Adapter;
import dev.waybill.transport.spi.Sender;
import dev.waybill.transport.spi.Setting;
import dev.waybill.transport.spi.TransportProvider;
import dev.waybill.transport.spi.TransportUrl;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;

/** The memory adapter, with one method of its adapter, senders or receivers made to misbehave. */
record BrokenProvider(String method, Flaw flaw) implements TransportProvider {
  private static final TransportProvider SOUND = new MemoryProvider();

  /** Runs in place of the method. {@code sound} calls the real one. */
  interface Flaw {
    Object call(Call sound, Object[] arguments) throws Throwable;
  }

  interface Call {
    Object with(Object... arguments) throws Throwable;
  }

  @Override
  public String scheme() {
    return SOUND.scheme();
  }

  @Override
  public String description() {
    return "Broken on purpose.";
  }

  @Override
  public Server server() {
    return Server.OTHER;
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of();
  }

  @Override
  public Guarantees guarantees(TransportUrl url) {
    return method.equals("guarantees")
        ? (Guarantees)
            assertDoesNotThrow(() -> flaw.call(arguments -> SOUND.guarantees(url), new Object[0]))
        : SOUND.guarantees(url);
  }

  @Override
  public Adapter open(TransportUrl url) {
    return (Adapter) broken(SOUND.open(url));
  }

  Object broken(Object target) {
    if (!(target instanceof Adapter || target instanceof Sender || target instanceof Receiver)) {
      return target;
    }
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        target.getClass().getInterfaces(),
        (proxy, called, given) -> {
          Call sound =
              arguments -> {
                try {
                  return broken(called.invoke(target, arguments));
                } catch (InvocationTargetException e) {
                  throw e.getCause();
                }
              };
          return called.getName().equals(method) ? flaw.call(sound, given) : sound.with(given);
        });
  }
}
