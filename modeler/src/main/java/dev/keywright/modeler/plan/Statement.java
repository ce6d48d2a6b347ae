package dev.keywright.modeler.plan;

import java.util.List;

/** CQL to prepare, and what binds each of its markers, in order. */
public record Statement(String cql, List<Marker> markers) {}
