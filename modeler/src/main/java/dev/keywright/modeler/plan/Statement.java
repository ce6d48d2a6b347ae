package dev.keywright.modeler.plan;

import java.util.ArrayList;
import java.util.List;

/** CQL to prepare, and what binds each of its markers, in order. */
public record Statement(String cql, List<Marker> markers) {
  /** The columns whose values in the key or row at hand it binds. */
  public List<String> columnsBound() {
    List<String> columns = new ArrayList<>();
    for (Marker marker : markers) {
      if (marker instanceof Marker.Value value) {
        columns.add(value.column());
      } else if (marker instanceof Marker.ValueIfSet value) {
        columns.add(value.column());
      }
    }
    return columns;
  }
}
