package dev.waybill.brokers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to get into a Redis. It never prints its password.
 *
 * @param ca the PEM file of the authorities to trust, or null for the JVM's
 * @param certifiedName the name that the certificate must carry, or null for the host's
 */
public record RedisAccess(
    @Nullable String user,
    @Nullable String password,
    int database,
    boolean tls,
    @Nullable Path ca,
    @Nullable String certifiedName) {
  /** No password and no TLS. */
  public static final RedisAccess OPEN = new RedisAccess(null, null, 0, false, null, null);

  @Override
  public String toString() {
    return "RedisAccess[user=%s, database=%s, tls=%s]".formatted(user, database, tls);
  }

  SSLSocketFactory tlsSockets() throws IOException {
    if (ca == null) {
      return (SSLSocketFactory) SSLSocketFactory.getDefault();
    }
    try (InputStream pem = Files.newInputStream(ca)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate authority :
          CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("ca-" + trusted.size(), authority);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new IOException(ca + " holds no PEM certificate", e);
    }
  }
}
