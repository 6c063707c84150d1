package dev.waybill.examples.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The library's pages say what the code does. */
final class DocsTest {
  private static final Path ROOT = Path.of("..");

  @Test
  void settingsPageIsCurrent() throws IOException {
    Path generated =
        Files.writeString(
            Files.createDirectories(Path.of("target")).resolve("settings.md"),
            SettingsPage.render());

    assertThat(ROOT.resolve("docs/settings.md"))
        .as("Refresh it with: cp examples/target/settings.md docs/")
        .hasSameTextualContentAs(generated, UTF_8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"library.md", "adding-a-transport.md"})
  void everyJavaSnippetIsCompiledCode(String page) throws IOException {
    String code = withoutSpace(sources("examples", "transport-api", "transport-tck"));

    assertThat(matches("(?s)```java\n(.*?)```", page(page)))
        .isNotEmpty()
        .allMatch(snippet -> code.contains(withoutSpace(snippet)));
  }

  @Test
  void rulesOnThePageAreThoseOfTheContractSuite() throws IOException {
    assertThat(matches("(?m)^(\\d+)\\. ", page("spi.md")).map(Integer::valueOf))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            matches("void rule(\\d+)", sources("transport-tck")).map(Integer::valueOf).toList());
  }

  private static String page(String name) throws IOException {
    return Files.readString(ROOT.resolve("docs").resolve(name));
  }

  private static Stream<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1));
  }

  private static String withoutSpace(String text) {
    return text.replaceAll("\\s", "");
  }

  private static String sources(String... modules) throws IOException {
    StringBuilder all = new StringBuilder();
    for (String module : modules) {
      try (Stream<Path> files = Files.walk(ROOT.resolve(module).resolve("src"))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          all.append(Files.readString(file));
        }
      }
    }
    return all.toString();
  }
}
