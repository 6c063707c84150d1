package dev.waybill.brokers.local;

import dev.waybill.brokers.BrokerException;
import dev.waybill.brokers.process.Command;
import dev.waybill.brokers.process.Port;
import dev.waybill.brokers.process.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A throwaway authority, and the server certificates that it has signed. Made once for a JVM, with
 * the JDK's keytool.
 */
final class Certificates {
  static final String OTHER_HOST = "elsewhere.invalid";

  private static final String STORE_PASSWORD = "throwaway";
  private static @Nullable Certificates instance;

  private final Scratch folder = Scratch.create("certificates");
  private final Path store = folder.path().resolve("keys.p12");
  private final Map<String, Path> identities = new HashMap<>();
  private final Path authority;

  private Certificates() {
    generate("ca", "-ext", "bc:c");
    authority = export("ca", false);
  }

  static synchronized Certificates get() {
    if (instance == null) {
      instance = new Certificates();
    }
    return instance;
  }

  Path authority() {
    return authority;
  }

  /** A PEM file with a key and its certificate, for loopback or else for {@link #OTHER_HOST}. */
  synchronized Path identity(boolean forLoopback) {
    String names = forLoopback ? "dns:localhost,ip:" + Port.LOOPBACK : "dns:" + OTHER_HOST;
    return identities.computeIfAbsent(
        forLoopback ? "loopback" : "elsewhere",
        alias -> {
          generate(alias, "-signer", "ca", "-ext", "san=" + names);
          return export(alias, true);
        });
  }

  private void generate(String alias, String... options) {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-startdate",
                "-1d",
                "-validity",
                "30",
                "-alias",
                alias,
                "-dname",
                "CN=Waybill " + alias,
                "-keystore",
                store.toString(),
                "-storepass",
                STORE_PASSWORD));
    words.addAll(List.of(options));
    try {
      Command.of(words).output(Duration.ofSeconds(60));
    } catch (IOException e) {
      throw new BrokerException("Could not make a certificate: " + e.getMessage(), e);
    }
  }

  private Path export(String alias, boolean withKey) {
    try {
      KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
      Certificate certificate = keys.getCertificate(alias);
      String key =
          withKey
              ? pem("PRIVATE KEY", keys.getKey(alias, STORE_PASSWORD.toCharArray()).getEncoded())
              : "";
      return folder.write(alias + ".pem", key + pem("CERTIFICATE", certificate.getEncoded()));
    } catch (IOException | GeneralSecurityException e) {
      throw new BrokerException("Could not read " + store + ": " + e.getMessage(), e);
    }
  }

  private static String pem(String label, byte[] der) {
    String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN " + label + "-----\n" + base64 + "\n-----END " + label + "-----\n";
  }
}
