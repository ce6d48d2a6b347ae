package dev.keywright.reports.bundle;

import java.io.IOException;
import java.io.InputStream;

/** Receives what a {@link Walk} comes across. A name inside an archive is {@code archive/entry}. */
public interface Visitor {
  /** A file that is no archive. The stream supports marks, and is not the visitor's to close. */
  void file(String name, InputStream content) throws IOException;

  /** A file or archive that could not be read to its end. */
  void damaged(String name, String cause);
}
