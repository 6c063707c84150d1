package dev.waybill.ledger.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * The list of files that Waybill wrote in a folder, each with a checksum, so that a file which
 * someone has since replaced is no longer ours. Holding it open locks out other processes.
 */
final class Manifest implements AutoCloseable {
  static final String NAME = "waybill-files.txt";

  private static final String HEADING =
      "# Waybill file list, format 1. The next run replaces these files and no others.";

  private final Path folder;
  private final RandomAccessFile file;
  private final Set<String> entries = new TreeSet<>();

  Manifest(Path folder) throws IOException {
    this.folder = folder;
    file = new RandomAccessFile(folder.resolve(NAME).toFile(), "rw");
    try {
      file.getChannel().lock();
      // Through this descriptor only: closing any other one of the file would drop the lock.
      byte[] bytes = new byte[Math.toIntExact(file.length())];
      file.readFully(bytes);
      List<String> lines = new String(bytes, UTF_8).lines().toList();
      if (!lines.isEmpty() && !lines.get(0).equals(HEADING)) {
        throw new IllegalArgumentException(
            folder.resolve(NAME)
                + " was not written by this version of Waybill. Choose another folder with --out.");
      }
      lines.stream().skip(1).filter(line -> !line.isBlank()).forEach(entries::add);
    } catch (IOException | IllegalArgumentException e) {
      file.close();
      throw e;
    }
  }

  /** The listed files, relative to the folder. */
  List<String> names() {
    return entries.stream().map(Manifest::nameIn).distinct().toList();
  }

  /** Whether this file is still as Waybill wrote it, and really inside the folder. */
  boolean owns(String name) throws IOException {
    Path path = folder.resolve(name);
    return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
        && path.toRealPath().startsWith(folder.toRealPath())
        && entries.contains(entry(name, path));
  }

  void add(String name, Path content) throws IOException {
    entries.add(entry(name, content));
  }

  void forget(Set<String> names) {
    entries.removeIf(entry -> names.contains(nameIn(entry)));
  }

  void save() throws IOException {
    byte[] bytes = (HEADING + "\n" + String.join("\n", entries) + "\n").getBytes(UTF_8);
    file.seek(0);
    file.write(bytes);
    file.setLength(bytes.length);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private static String nameIn(String entry) {
    return entry.substring(entry.indexOf(' ') + 1);
  }

  private static String entry(String name, Path content) throws IOException {
    try (CheckedInputStream in =
        new CheckedInputStream(Files.newInputStream(content), new CRC32C())) {
      long size = in.transferTo(OutputStream.nullOutputStream());
      return size + ":" + Long.toHexString(in.getChecksum().getValue()) + " " + name;
    }
  }
}
