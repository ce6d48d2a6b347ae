package dev.keywright.modeler.design;

/** One way to relieve a key: what it gains and what it costs, in figures. */
public record Remedy(String name, String gain, String price) {}
