package dev.waybill.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * One blocking connection for the harness's own questions.
 *
 * <p>It does not use Lettuce: evidence should not come through the client that is on trial, and
 * this leaves no thread behind.
 */
final class RedisSession implements AutoCloseable {
  private Socket socket = new Socket();
  private final InputStream replies;

  RedisSession(Address address, RedisAccess access, Duration timeout) throws IOException {
    try {
      socket.connect(address.toSocketAddress(), (int) timeout.toMillis());
      socket.setSoTimeout((int) timeout.toMillis());
      if (access.tls()) {
        socket = secured(socket, address, access);
      }
      replies = new BufferedInputStream(socket.getInputStream());
      if (access.password() != null) {
        call(
            access.user() == null
                ? List.of("AUTH", access.password())
                : List.of("AUTH", access.user(), access.password()));
      }
      if (access.database() != 0) {
        call(List.of("SELECT", Integer.toString(access.database())));
      }
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** Returns a String, a Long, a List of these, or null. An error reply is thrown. */
  @Nullable Object call(List<String> words) throws IOException {
    StringBuilder request = new StringBuilder("*" + words.size() + "\r\n");
    for (String word : words) {
      request
          .append('$')
          .append(word.getBytes(UTF_8).length)
          .append("\r\n")
          .append(word)
          .append("\r\n");
    }
    socket.getOutputStream().write(request.toString().getBytes(UTF_8));
    return reply();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  private static Socket secured(Socket plain, Address address, RedisAccess access)
      throws IOException {
    SSLSocket secured =
        (SSLSocket)
            access
                .tlsSockets()
                .createSocket(
                    plain,
                    Objects.requireNonNullElse(access.certifiedName(), address.host()),
                    address.port(),
                    true);
    SSLParameters parameters = secured.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    secured.setSSLParameters(parameters);
    return secured;
  }

  private @Nullable Object reply() throws IOException {
    int type = replies.read();
    String line = line();
    return switch (type) {
      case '+' -> line;
      case ':' -> Long.valueOf(line);
      case '$' -> bulk(Integer.parseInt(line));
      case '*' -> array(Integer.parseInt(line));
      // An unknown command's error repeats its arguments, and those of AUTH are secret.
      case '-' -> throw new IOException(line.replaceFirst(", with args beginning with.*", ""));
      default -> throw new IOException("the answer is not in Redis's protocol");
    };
  }

  private @Nullable String bulk(int length) throws IOException {
    if (length < 0) {
      return null;
    }
    String text = new String(replies.readNBytes(length), UTF_8);
    line();
    return text;
  }

  private @Nullable List<@Nullable Object> array(int length) throws IOException {
    if (length < 0) {
      return null;
    }
    List<@Nullable Object> elements = new ArrayList<>();
    while (elements.size() < length) {
      elements.add(reply());
    }
    return elements;
  }

  private String line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = replies.read(); next != '\n'; next = replies.read()) {
      if (next < 0) {
        throw new EOFException("the connection was closed");
      }
      line.write(next);
    }
    return line.toString(UTF_8).stripTrailing();
  }
}
