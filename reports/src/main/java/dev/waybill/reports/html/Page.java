package dev.waybill.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.waybill.ledger.results.Anomaly;
import dev.waybill.ledger.results.Cell;
import dev.waybill.ledger.results.Fix;
import dev.waybill.ledger.results.Life;
import dev.waybill.ledger.results.Results;
import dev.waybill.reports.gate.Judgement;
import dev.waybill.reports.summary.Claim;
import dev.waybill.reports.summary.Guarantee;
import dev.waybill.reports.summary.Job;
import dev.waybill.reports.summary.Matrix;
import dev.waybill.reports.summary.Observation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the templates ask of the results. */
final class Page {
  private static final int MAX_ITEMS = 20;
  private static final int MAX_CHARS = 1000;

  final Results results;
  final Judgement demands;
  final Matrix matrix;
  final String style = resource("report.css");
  final String script = resource("report.js");

  Page(Results results, Judgement demands) {
    this.demands = demands;
    this.results = results;
    this.matrix = new Matrix(results);
  }

  /** Nothing may be fetched, and no script but ours may run. */
  String securityPolicy() {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
      return "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'"
          .formatted(Base64.getEncoder().encodeToString(hash));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256.", e);
    }
  }

  String question(String scenario) {
    return matrix.inScenario(scenario).get(0).worst().question();
  }

  /** A column in a few words, such as "loses in 4 of 6". */
  String lossRecord(String profile) {
    List<Observation> tested =
        matrix.ofProfile(profile).stream()
            .filter(each -> each.runs().stream().anyMatch(Cell::conclusive))
            .toList();
    long lossy = tested.stream().filter(each -> each.shows(Anomaly.LOST)).count();
    if (tested.isEmpty()) {
      return "no result";
    }
    return "loses in " + lossy + " of " + tested.size();
  }

  List<String> variants() {
    return matrix.soundProfiles().stream()
        .filter(name -> !matrix.columns().contains(name))
        .toList();
  }

  /** The columns' fits for a job, best first, with profiles that fare alike together. */
  List<List<Job.Fit>> fits(Job job) {
    Map<List<Object>, List<Job.Fit>> alike = new LinkedHashMap<>();
    matrix.columns().stream()
        .map(profile -> job.fit(matrix, profile))
        .sorted(
            Comparator.comparing(Job.Fit::ruledOut)
                .thenComparingInt(fit -> fit.ruledOut() ? 0 : fit.unproven().size()))
        .forEach(
            fit ->
                alike
                    .computeIfAbsent(
                        fit.ruledOut() ? List.of(fit.profile()) : List.of(fit.unproven()),
                        unused -> new ArrayList<>())
                    .add(fit));
    return List.copyOf(alike.values());
  }

  boolean isUntested(Guarantee guarantee) {
    return matrix.columns().stream()
        .allMatch(profile -> guarantee.of(matrix, profile).answer() == Claim.Answer.NOT_TESTED);
  }

  /** The variants that are named after a profile and showed a guarantee. */
  List<String> variantsWith(Guarantee guarantee, String profile) {
    return variants().stream()
        .filter(name -> name.startsWith(profile + "-"))
        .filter(name -> guarantee.of(matrix, name).answer() == Claim.Answer.YES)
        .toList();
  }

  /** The same scenario on the profile that a cell names as its fix. */
  Optional<Observation> fixOf(Cell cell) {
    return Optional.ofNullable(cell.fix())
        .map(Fix::profile)
        .flatMap(profile -> matrix.at(cell.scenario(), profile));
  }

  /** One step of a message's life, as the words before the actor's name. */
  static String verb(Life.Step step) {
    return switch (step.event()) {
      case "send" -> "sent by";
      case "confirmed", "rejected", "redelivered" -> step.event() + " to";
      case "unknown" -> "no answer to";
      case "fault" -> "fault begins:";
      case "heal" -> "fault ends:";
      default -> step.event() + " by";
    };
  }

  static String anchor(Observation observation) {
    return URLEncoder.encode(observation.scenario(), UTF_8)
        + "/"
        + URLEncoder.encode(observation.profile(), UTF_8);
  }

  /** A link that stays below the page's folder, whatever a saved report gives as a path. */
  static String link(String path) {
    return Stream.of(path.split("/"))
        .filter(part -> !part.equals(".."))
        .map(part -> URLEncoder.encode(part, UTF_8).replace("+", "%20"))
        .collect(joining("/", "./", ""));
  }

  static String cssClass(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static String cssClass(Observation observation) {
    return cssClass(observation.tone()) + (observation.violated() ? " violated" : "");
  }

  /** Keeps the page small when a consumer had much to say; report.json has all of it. */
  static List<String> abridged(List<String> texts) {
    Stream<String> more =
        texts.size() > MAX_ITEMS
            ? Stream.of("and " + (texts.size() - MAX_ITEMS) + " more in report.json")
            : Stream.empty();
    return Stream.concat(texts.stream().limit(MAX_ITEMS).map(Page::abridged), more).toList();
  }

  static String abridged(@Nullable String text) {
    return text == null || text.length() <= MAX_CHARS
        ? requireNonNullElse(text, "")
        : text.substring(0, MAX_CHARS) + "…";
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name))) {
      // A browser hashes the script with Unix line ends, however the file was checked out.
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
