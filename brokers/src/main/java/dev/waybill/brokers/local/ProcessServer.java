package dev.waybill.brokers.local;

import static java.util.Objects.requireNonNull;

import dev.waybill.brokers.Address;
import dev.waybill.brokers.LogFolder;
import dev.waybill.brokers.Server;
import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.brokers.process.Command;
import dev.waybill.brokers.process.Port;
import dev.waybill.brokers.process.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A server that is a child process, with a scratch folder and ports of its own. */
final class ProcessServer implements Server {
  private final Scratch scratch;
  private final Path log;
  private final List<Port> ports = new ArrayList<>();
  private @Nullable Command command;
  private volatile @Nullable ChildProcess process;

  ProcessServer(String product, LogFolder logs) {
    this.log = logs.newLog(product);
    this.scratch = Scratch.create(product);
  }

  Scratch scratch() {
    return scratch;
  }

  /** An address that stays reserved until this server is closed. */
  Address newAddress() {
    Port port = Port.reserve();
    ports.add(port);
    return Address.of(port);
  }

  void launch(Command command) {
    this.command = command.log(log);
    start();
  }

  @Override
  public void start() {
    process = requireNonNull(command).start();
  }

  @Override
  public Optional<String> ending() {
    ChildProcess child = requireNonNull(process);
    return child.alive() ? Optional.empty() : Optional.of("exit status " + child.onExit().join());
  }

  @Override
  public String kill() {
    ChildProcess child = requireNonNull(process);
    return "SIGKILL: process %s ended with status %s".formatted(child.pid(), child.kill());
  }

  @Override
  public String freeze() {
    return requireNonNull(process).freeze();
  }

  @Override
  public void thaw() {
    requireNonNull(process).thaw();
  }

  @Override
  public Optional<Path> log() {
    return Optional.of(log);
  }

  @Override
  public void close() {
    ChildProcess child = process;
    if (child != null) {
      child.close();
    }
    scratch.close();
    ports.forEach(Port::close);
  }
}
