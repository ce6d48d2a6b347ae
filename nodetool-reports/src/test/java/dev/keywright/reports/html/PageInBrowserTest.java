package dev.keywright.reports.html;

import static dev.keywright.reports.measurement.Samples.MIB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.cql.Literals;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Chart;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.measurement.Samples;
import dev.keywright.reports.output.OutputFile;
import dev.keywright.reports.text.TerminalText;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.print.PrintOptions;

class PageInBrowserTest {
  private static ChromeDriver browser;

  private final Samples samples = Samples.small();
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = Browser.start();
    browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.quit();
    }
  }

  @AfterEach
  void logged_nothing_and_fetched_only_the_page() throws IOException {
    assertThat(Browser.console(browser)).isEmpty();
    assertThat(Browser.requests(browser))
        .filteredOn(url -> !url.startsWith("data:"))
        .singleElement()
        .asString()
        .endsWith("/report.html");
  }

  @Test
  void should_draw_sort_filter_copy_switch_theme_and_print() {
    open(samples.report(samples.table("orders", 400 * MIB, 5000)).document());

    assertThat(find("main > .headline").getText()).contains("2 errors");
    assertThat(count(".plot:has(svg path, canvas)")).isEqualTo(count(".plot")).isEqualTo(4);
    browser.findElements(By.cssSelector("nav a")).forEach(WebElement::click);

    WebElement grid = find(".grid");
    WebElement size = grid.findElement(By.xpath(".//button[.='Size']"));
    click(size);
    assertThat(firstKey(grid)).isEqualTo("'customer-7000'");
    click(size);
    assertThat(firstKey(grid)).isEqualTo("'customer-7019'");
    grid.findElement(By.tagName("input")).sendKeys("7007");
    assertThat(firstKey(grid)).isEqualTo("'customer-7007'");
    assertThat(copied(grid.findElement(By.cssSelector("tr:not([hidden]) .copy"))))
        .isEqualTo("WHERE customer = 'customer-7007'");

    String paper = find("body").getCssValue("background-color");
    find("#theme").click();
    assertThat(find("body").getCssValue("background-color")).isNotEqualTo(paper);
    hover(find("[data-kind=heat]"));
    assertThat(find("[data-kind=heat] .tip").getDomProperty("textContent")).contains("requests/s");
    assertThat(browser.print(new PrintOptions()).getContent()).isNotEmpty();
  }

  @Test
  void should_keep_keys_with_markup_quotes_and_escapes_as_text() {
    open(samples.report(samples.hostileTable()).document());

    List<WebElement> cells = find(".grid").findElements(By.cssSelector("td:first-child"));
    for (int i = 0; i < Samples.HOSTILE_KEYS.size(); i++) {
      String key = Samples.HOSTILE_KEYS.get(i);
      String literal = Literals.text(key);
      String shown = TerminalText.safe(literal);
      String pasted =
          shown.equals(literal)
              ? literal
              : "blobAsText(0x" + HexFormat.of().formatHex(key.getBytes(UTF_8)) + ")";
      assertThat(cells.get(i).findElement(By.tagName("code")).getDomProperty("textContent"))
          .isEqualTo(shown);
      assertThat(copied(cells.get(i).findElement(By.tagName("button"))))
          .isEqualTo("WHERE customer = " + pasted);
    }
    assertThat(count("img")).isZero();
    assertThat(browser.getTitle()).isEqualTo("Partitions of shop.hostile · Keywright");
  }

  @Test
  void should_keep_markup_as_text_in_every_kind_of_block() {
    String text = Samples.HOSTILE_KEYS.getFirst();
    var section = new Block.Section(text, new Block.Paragraph(text), new Block.Note(text));
    var bar = new Block.Bar(text, 1, text, Tone.BAD);
    var ring =
        new Chart.Ring(
            text,
            List.of(new Chart.Arc(0, 1, 1.0, text, text, List.of(text), true)),
            List.of(new Chart.Member(text, 1.0, text)),
            1,
            text);
    var schema = samples.hostileTable().schema();
    List<Block> blocks =
        List.of(
            ring,
            section,
            new Headline(Tone.BAD, text, text),
            new Block.Detail(text, List.of(section)),
            new Block.Beside(section, section),
            new Block.Paragraph("`" + text + "`"),
            new Block.Note(text),
            new Block.Bullets(List.of(text)),
            new Block.Steps(List.of(text)),
            new Block.Facts(new Block.Fact(text, text, text, Tone.GOOD)),
            new Block.Code(text, text),
            new Block.Bars(text, List.of(bar), 0, bar),
            new Block.Hint(text, text),
            new Block.Chebotko(List.of(new Block.Served(schema, List.of(text)))),
            new Findings(samples.report(samples.hostileTable()).findings()),
            new Grid(List.of(text), List.of(List.of(Cell.text(text).selectedBy(text)))));
    assertThat(Arrays.asList(Block.class.getPermittedSubclasses()))
        .allMatch(kind -> blocks.stream().anyMatch(kind::isInstance));

    open(new Document(text, text, blocks));
    hover(find(".plot"));

    assertThat(find(".tip").getDomProperty("textContent")).contains(text);
    assertThat(count("main > *")).isEqualTo(1 + blocks.size());
    assertThat(count("img")).isZero();
  }

  @Test
  void should_open_a_folded_table_of_a_thousand_and_only_then_draw_it() {
    var large = new Samples(Partitioner.MURMUR3, 100, 256, 3);
    List<TableMeasurement> tables =
        new ArrayList<>(List.of(large.table("orders", 400 * MIB, 1), large.table("carts", MIB, 1)));
    while (tables.size() < 1000) {
      tables.add(large.summary("t" + tables.size(), new Bounds(1, 2L)));
    }
    open(large.report(tables.toArray(TableMeasurement[]::new)).document());

    assertThat(count("details .plot svg")).isZero();
    assertThat(count("*")).isLessThan(100_000);
    click(browser.findElement(By.linkText("shop.carts")));
    assertThat(find("details[open] summary").getText()).isEqualTo("shop.carts");
    assertThat(find("details[open] .plot svg").isDisplayed()).isTrue();
  }

  private void open(Document document) {
    Path file = folder.resolve("report.html");
    OutputFile.at(file).write(out -> HtmlRenderer.render(document, out));
    browser.get(file.toUri().toString());
  }

  private static String firstKey(WebElement grid) {
    return grid.findElement(By.cssSelector("tbody tr:not([hidden]) code")).getText();
  }

  private static Object copied(WebElement button) {
    click(button);
    button.findElement(By.xpath("self::*[.='Copied']"));
    return browser.executeAsyncScript("navigator.clipboard.readText().then(arguments[0])");
  }

  private static void click(WebElement element) {
    centre(element);
    element.click();
  }

  private static void hover(WebElement element) {
    centre(element);
    new Actions(browser).moveToElement(element).perform();
  }

  /** Clear of the masthead and of a grid's headings, which stay in place. */
  private static void centre(WebElement element) {
    browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
  }

  private static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private static long count(String selector) {
    return (Long)
        browser.executeScript("return document.querySelectorAll(arguments[0]).length", selector);
  }
}
