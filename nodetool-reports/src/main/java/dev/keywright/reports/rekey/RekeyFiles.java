package dev.keywright.reports.rekey;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.output.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that carry a rekey's result onward: the DDL, the starter workload and the plan. */
public final class RekeyFiles {
  private final String stem;
  private final OutputFile cql;
  private final OutputFile workload;
  private final OutputFile plan;

  /** Creates the folder if need be, and checks now that the files could be written. */
  public RekeyFiles(Path folder, TableName table) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new InputException(folder + " is a file; --out takes a folder");
    }
    stem = Files.createDirectories(folder).resolve(table.name() + "-rekey").toString();
    cql = OutputFile.at(Path.of(stem + ".cql"));
    workload = OutputFile.at(Path.of(stem + ".yaml"));
    plan = OutputFile.at(Path.of(stem + ".md"));
  }

  /** Writes those that the report has, and says which. */
  public void write(RekeyReport report, Progress progress) {
    if (report.advice().migration() != null) {
      cql.write(report, Format.CQL);
      progress.say("Wrote " + stem + ".cql");
    }
    String yaml = report.advice().workload();
    if (yaml != null) {
      workload.write(out -> out.write(yaml));
      progress.say("Wrote " + stem + ".yaml");
    }
    plan.write(report, Format.MARKDOWN);
    progress.say("Wrote " + stem + ".md");
  }
}
