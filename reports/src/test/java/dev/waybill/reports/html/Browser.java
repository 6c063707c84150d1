package dev.waybill.reports.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One tab of a headless Chromium, driven through its DevTools protocol on loopback. */
final class Browser implements AutoCloseable, WebSocket.Listener {
  private static final JsonMapper JSON = new JsonMapper();
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Map<Integer, CompletableFuture<JsonNode>> calls = new ConcurrentHashMap<>();
  private final StringBuilder message = new StringBuilder();
  private final Process process;
  private WebSocket socket;
  private String session;

  Browser(Path profile) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
                chromium(),
                "--headless",
                "--no-sandbox",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile,
                "about:blank")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    command.environment().put("TMPDIR", profile.getParent().toString());
    process = command.start();
    try {
      connect(profile.resolve("DevToolsActivePort"));
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Shows a page in a window of this width, in the light or the dark scheme. */
  void open(String url, int width, String scheme) {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    call(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    for (String each : List.of("about:blank", url)) {
      call("Page.navigate", Map.of("url", each));
      until(
          "document.readyState === 'complete' && location.protocol === '"
              + URI.create(each).getScheme()
              + ":'");
    }
  }

  String evaluate(String script) {
    JsonNode answer = call("Runtime.evaluate", Map.of("expression", script, "returnByValue", true));
    assertThat(answer.has("exceptionDetails")).as(answer.toString()).isFalse();
    return answer.at("/result/value").asString("");
  }

  void until(String condition) {
    await(condition)
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .until(() -> evaluate(condition).equals("true"));
  }

  void press(String key, int code) {
    for (String type : List.of("rawKeyDown", "keyUp")) {
      call(
          "Input.dispatchKeyEvent",
          Map.of("type", type, "key", key, "windowsVirtualKeyCode", code));
    }
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    message.append(part);
    if (last) {
      JsonNode answer = JSON.readTree(message.toString());
      message.setLength(0);
      if (answer.has("id")) {
        calls.get(answer.get("id").intValue()).complete(answer.path("result"));
      }
    }
    from.request(1);
    return null;
  }

  @Override
  public void close() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  private void connect(Path portFile) throws IOException {
    await()
        .atMost(PATIENCE)
        .until(() -> Files.exists(portFile) && Files.readAllLines(portFile).size() == 2);
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).join();
    String tab =
        call("Target.createTarget", Map.of("url", "about:blank")).get("targetId").asString();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .asString();
  }

  private JsonNode call(String method, Map<String, Object> parameters) {
    int id = calls.size();
    calls.put(id, new CompletableFuture<>());
    Map<String, Object> request =
        new HashMap<>(Map.of("id", id, "method", method, "params", parameters));
    if (session != null) {
      request.put("sessionId", session);
    }
    socket.sendText(JSON.writeValueAsString(request), true).join();
    return calls.get(id).orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
  }

  private static String chromium() {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(
                folder ->
                    Stream.of("chromium", "chromium-browser").map(name -> Path.of(folder, name)))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), "chromium is not on PATH");
    return found.orElseThrow(() -> new AssertionError("CI needs chromium on PATH.")).toString();
  }
}
