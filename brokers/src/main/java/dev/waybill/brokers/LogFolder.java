package dev.waybill.brokers;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Hands out log files such as {@code redis-1.log}, and never one that exists. */
public record LogFolder(Path path) {
  public Path newLog(String product) {
    try {
      Files.createDirectories(path);
    } catch (IOException e) {
      throw unwritable(e);
    }
    for (int number = 1; ; number++) {
      try {
        return Files.createFile(path.resolve(product + "-" + number + ".log"));
      } catch (FileAlreadyExistsException taken) {
        // Another broker or an earlier run has this number.
      } catch (IOException e) {
        throw unwritable(e);
      }
    }
  }

  private BrokerException unwritable(IOException cause) {
    return new BrokerException(
        "Could not write a broker's log in %s (%s). Choose another folder.".formatted(path, cause),
        cause);
  }
}
