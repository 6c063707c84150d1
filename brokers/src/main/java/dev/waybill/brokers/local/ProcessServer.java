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
  private final Path data;
  private final @Nullable DiskImage disk;
  private final Path log;
  private final List<Port> ports = new ArrayList<>();
  private @Nullable Command command;
  private volatile @Nullable ChildProcess process;

  ProcessServer(String product, LogFolder logs, boolean ownDisk) {
    this.scratch = Scratch.create(product);
    this.data = scratch.folder("data");
    this.disk = ownDisk ? new DiskImage(scratch.path().resolve("disk.img"), data) : null;
    this.log = logs.newLog(product);
  }

  Scratch scratch() {
    return scratch;
  }

  /** The folder that a power cut affects. */
  Path data() {
    return data;
  }

  /** An address that stays reserved until this server is closed. */
  Address newAddress() {
    Port port = Port.reserve();
    ports.add(port);
    return Address.of(port);
  }

  void launch(Command program) {
    command = (disk == null ? program : disk.mountedFor(program)).log(log);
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
  public String cutPower() {
    if (disk == null) {
      return Server.super.cutPower();
    }
    disk.cutPower(requireNonNull(process));
    return kill() + ", and its disk holds only what had been written out";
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
