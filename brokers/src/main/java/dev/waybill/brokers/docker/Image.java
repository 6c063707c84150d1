package dev.waybill.brokers.docker;

import dev.waybill.brokers.BrokerException;
import org.jspecify.annotations.Nullable;
import org.testcontainers.images.RemoteDockerImage;
import org.testcontainers.utility.DockerImageName;

/**
 * An image that is pulled at most once. Testcontainers would try for two minutes for each
 * container.
 */
final class Image {
  private final DockerImageName name;
  private @Nullable RemoteDockerImage remote;
  private @Nullable String failure;

  /** Throws {@link IllegalArgumentException} for a malformed name. */
  Image(String name) {
    this.name = DockerImageName.parse(name);
    this.name.assertValid();
  }

  /** Returns once the engine has it. */
  synchronized RemoteDockerImage fetch() {
    if (remote == null) {
      remote = new RemoteDockerImage(name);
      try {
        remote.get();
      } catch (RuntimeException e) {
        failure = whyNotPulled(e);
      }
    }
    if (failure != null) {
      throw new BrokerException(
          "Docker could not pull %s (%s). Pull or load it yourself, or name another image."
              .formatted(this, failure));
    }
    return remote;
  }

  /**
   * When its retries run out, Testcontainers keeps only the words of the library that timed them.
   */
  static String whyNotPulled(RuntimeException failure) {
    String cause = BrokerException.rootMessage(failure).strip();
    return cause.contains("was not fulfilled within")
        ? "the engine could not reach the registry"
        : cause;
  }

  @Override
  public String toString() {
    return name.asCanonicalNameString();
  }
}
