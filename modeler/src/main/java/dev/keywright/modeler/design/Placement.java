package dev.keywright.modeler.design;

import dev.keywright.modeler.layout.Layout;

/** A finished table, with the draft and the cut that it came from. */
record Placement(Draft draft, Splitter.Cut cut, Layout layout) {}
