package dev.keywright.modeler.plan;

import java.util.ArrayList;
import java.util.List;

/** CQL to prepare, and what binds each of its markers, in order. */
public record Statement(String cql, List<Marker> markers) {
  /** The columns whose values in the key or row at hand it binds. */
  public List<String> columnsBound() {
    List<String> columns = new ArrayList<>();
    for (Marker marker : markers) {
      switch (marker) {
        case Marker.Value(String column) -> columns.add(column);
        case Marker.ValueIfSet(String column) -> columns.add(column);
        case Marker.Argument _, Marker.Cursor _, Marker.Computed _ -> {}
      }
    }
    return columns;
  }
}
