package dev.waybill.brokers.local;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.UnavailableException;
import dev.waybill.brokers.process.ChildProcess;
import dev.waybill.brokers.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;

/**
 * An ext4 file system in a file. The file holds what has reached the "disk", and nothing of what is
 * only in the page cache.
 *
 * <p>It is mounted in a namespace that only the server is in, so the mount ends with the server,
 * however that ends.
 */
final class DiskImage {
  private static final String SIZE = "2G";
  private static final Duration TOOL_TIMEOUT = Duration.ofSeconds(60);
  private static final String MOUNT_AND_RUN =
      "mount -o loop \"$1\" \"$2\" && shift 2 && exec \"$@\"";

  private final Path image;
  private final Path mountPoint;

  /** Formats an image and makes sure that it can be mounted. */
  DiskImage(Path image, Path mountPoint) {
    this.image = image;
    this.mountPoint = mountPoint;
    try {
      run("truncate", "-s", SIZE, image.toString());
      // The file is all holes, so nothing needs zeroing, now or in the background.
      run(
          "mkfs.ext4",
          "-q",
          "-F",
          "-N",
          "8192",
          "-E",
          "lazy_itable_init=0,lazy_journal_init=1",
          image.toString());
      mountedFor(Command.of(List.of("true"))).output(TOOL_TIMEOUT);
    } catch (IOException e) {
      throw new UnavailableException(
          "A real power cut needs Linux, mkfs.ext4 and the right to mount a loop device, which root has. Here, "
              + e.getMessage());
    }
  }

  Command mountedFor(Command server) {
    return server.through(
        List.of(
            "unshare",
            "--mount",
            "sh",
            "-c",
            MOUNT_AND_RUN,
            "waybill",
            image.toString(),
            mountPoint.toString()));
  }

  /**
   * Kills the server and leaves the image as it was just before, since the unmount that follows
   * writes the cache out.
   */
  void cutPower(ChildProcess server) {
    server.freeze();
    Path copy = image.resolveSibling("at-power-cut.img");
    try {
      FileTime written;
      do {
        written = Files.getLastModifiedTime(image);
        run("cp", "--sparse=always", image.toString(), copy.toString());
      } while (!written.equals(Files.getLastModifiedTime(image)));
      server.kill();
      Files.move(copy, image, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new BrokerException("Could not cut the power: " + e.getMessage(), e);
    }
  }

  private static void run(String... words) throws IOException {
    Command.of(List.of(words)).output(TOOL_TIMEOUT);
  }
}
