package dev.keywright.reports.design;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.reports.text.MarkdownRenderer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DesignReportTest {
  @Test
  void should_say_what_the_fan_out_of_a_candidate_counts() throws IOException {
    var report =
        new DesignReport(Designer.design(WorkloadReader.read(Path.of("../examples/chat.yaml"))));

    assertThat(String.join("", MarkdownRenderer.pieces(report.document()).toList()))
        .contains("with no span, of one bucket");
  }
}
