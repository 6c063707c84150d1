package dev.waybill.brokers.docker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.waybill.brokers.Address;
import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.Server;
import dev.waybill.brokers.process.Patience;
import dev.waybill.brokers.process.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;

/**
 * A server in a container. Its ports have the same numbers inside and on the host's loopback, so
 * they survive a restart.
 */
final class ContainerServer implements Server {
  private static final Duration KILL_TIMEOUT = Duration.ofSeconds(60);

  // Each wait of each cell asks many times a second whether its broker lives.
  private static final long INSPECTION_INTERVAL_NANOS = Duration.ofMillis(200).toNanos();

  private final Image image;
  private final GenericContainer<?> container;
  private final Path log;
  private final List<Port> ports = new ArrayList<>();
  private final List<PortBinding> bindings = new ArrayList<>();
  private int loggedCharacters;
  private long inspectionDueNanos = System.nanoTime();
  private boolean removed;

  ContainerServer(Image image, Path log) {
    this.image = image;
    this.container = new GenericContainer<>(image.fetch());
    this.log = log;
  }

  /** A loopback address that is kept free, but does not lead into the container. */
  Address newAddress() {
    Port port = Port.reserve();
    ports.add(port);
    return Address.of(port);
  }

  /** A loopback address that leads to the port of the same number in the container. */
  Address newPublishedAddress() {
    Address address = newAddress();
    bindings.add(
        new PortBinding(
            Ports.Binding.bindIpAndPort(address.host(), address.port()),
            ExposedPort.tcp(address.port())));
    return address;
  }

  void launch(Consumer<GenericContainer<?>> setUp) {
    setUp.accept(container);
    container.withCreateContainerCmdModifier(
        create -> {
          create.withExposedPorts(bindings.stream().map(PortBinding::getExposedPort).toList());
          requireNonNull(create.getHostConfig())
              .withPortBindings(bindings)
              .withPublishAllPorts(false);
        });
    // The broker does the waiting, as it does after a restart. If Testcontainers gave up, it would
    // remove the log.
    container.withStartupCheckStrategy(new Created()).waitingFor(new NoWait());
    try {
      container.start();
    } catch (RuntimeException e) {
      close();
      throw new BrokerException(
          "Docker could not start %s: %s".formatted(image, BrokerException.rootMessage(e)), e);
    }
  }

  @Override
  public void start() {
    order("start", (docker, id) -> docker.startContainerCmd(id).exec());
  }

  @Override
  public synchronized Optional<String> ending() {
    if (removed) {
      return Optional.of("removed");
    }
    if (System.nanoTime() - inspectionDueNanos < 0) {
      return Optional.empty();
    }
    try {
      ContainerState state = container.getCurrentContainerInfo().getState();
      if (!Boolean.TRUE.equals(state.getRunning())) {
        return Optional.of("exit status " + state.getExitCodeLong());
      }
      inspectionDueNanos = System.nanoTime() + INSPECTION_INTERVAL_NANOS;
      return Optional.empty();
    } catch (NotFoundException e) {
      return Optional.of("its container was removed");
    }
  }

  @Override
  public String kill() {
    if (ending().isEmpty()) {
      order("kill", (docker, id) -> docker.killContainerCmd(id).withSignal("KILL").exec());
    }
    if (!Patience.within(KILL_TIMEOUT, () -> ending().isPresent())) {
      throw new BrokerException("The container of " + image + " outlived SIGKILL.");
    }
    return "SIGKILL: the container ended with " + ending().orElseThrow();
  }

  @Override
  public String freeze() {
    order("pause", (docker, id) -> docker.pauseContainerCmd(id).exec());
    return "Docker shows the container as "
        + container.getCurrentContainerInfo().getState().getStatus();
  }

  @Override
  public void thaw() {
    order("unpause", (docker, id) -> docker.unpauseContainerCmd(id).exec());
  }

  /** Brings the file up to date first, since a stream of the log would end with each kill. */
  @Override
  public synchronized Optional<Path> log() {
    if (!removed && container.getContainerId() != null) {
      try {
        String text = container.getLogs();
        Files.writeString(
            log,
            text.substring(Math.min(loggedCharacters, text.length())),
            UTF_8,
            StandardOpenOption.APPEND);
        loggedCharacters = text.length();
      } catch (IOException | RuntimeException e) {
        // The log so far is still worth naming, and the caller is often reporting a failure.
      }
    }
    return Optional.of(log);
  }

  @Override
  public synchronized void close() {
    log();
    removed = true;
    container.stop();
    ports.forEach(Port::close);
  }

  private void order(String verb, BiConsumer<DockerClient, String> request) {
    try {
      request.accept(container.getDockerClient(), container.getContainerId());
    } catch (RuntimeException e) {
      throw new BrokerException(
          "Docker could not %s the container of %s: %s".formatted(verb, image, e.getMessage()), e);
    }
  }

  private static final class Created extends StartupCheckStrategy {
    @Override
    public StartupStatus checkStartupState(DockerClient docker, String containerId) {
      return StartupStatus.SUCCESSFUL;
    }
  }

  private static final class NoWait extends AbstractWaitStrategy {
    @Override
    protected void waitUntilReady() {}
  }
}
