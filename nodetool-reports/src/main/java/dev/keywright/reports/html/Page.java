package dev.keywright.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Tone;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** What the templates are given: a document, and the style and scripts to set inside its page. */
public record Page(Document document, String style, List<String> scripts) {
  private static final String ECHARTS =
      "/META-INF/resources/_static/echarts/6.0.0/dist/echarts.min.js";

  static Page of(Document document) throws IOException {
    List<String> scripts = new ArrayList<>(List.of(resource("page.js")));
    if (hasChart(document.blocks())) {
      scripts.add(resource(ECHARTS));
      scripts.add(resource("charts.js"));
    }
    return new Page(document, resource("page.css"), scripts);
  }

  /** The class that styles a tone. */
  public static String css(Tone tone) {
    return tone.name().toLowerCase(Locale.ROOT);
  }

  /** A share of one as a CSS length. */
  public static String percent(double share) {
    return Math.round(share * 1000) / 10.0 + "%";
  }

  /** Lets the browser run these scripts alone, and fetch nothing. */
  public String securityPolicy() {
    return "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src "
        + scripts.stream()
            .map(script -> "'sha256-" + sha256(script) + "'")
            .collect(Collectors.joining(" "));
  }

  private static boolean hasChart(List<Block> blocks) {
    return blocks.stream()
        .anyMatch(block ->
            switch (block) {
              case Chart _ -> true;
              case Block.Section section -> hasChart(section.blocks());
              case Block.Detail detail -> hasChart(detail.blocks());
              case Block.Beside(var left, var right) -> hasChart(List.of(left, right));
              default -> false;
            });
  }

  /** A browser hashes a script after turning its line ends into newlines. */
  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has SHA-256", e);
    }
  }
}
