package dev.waybill.brokers.external;

import dev.waybill.brokers.Server;
import dev.waybill.brokers.UnavailableException;
import java.nio.file.Path;
import java.util.Optional;

/** Stands where a throwaway broker has its process, and refuses every order. */
final class ExternalServer implements Server {
  static UnavailableException refusal(String verb) {
    return new UnavailableException(
        "It would have to "
            + verb
            + " the server, which Waybill does only to those that it starts.");
  }

  @Override
  public boolean throwaway() {
    return false;
  }

  @Override
  public void start() {
    throw refusal("start");
  }

  @Override
  public Optional<String> ending() {
    return Optional.empty();
  }

  @Override
  public String kill() {
    throw refusal("kill");
  }

  @Override
  public String cutPower() {
    throw refusal("switch off");
  }

  @Override
  public String freeze() {
    throw refusal("freeze");
  }

  @Override
  public void thaw() {
    throw refusal("thaw");
  }

  @Override
  public Optional<Path> log() {
    return Optional.empty();
  }

  @Override
  public void close() {}
}
