package dev.keywright.core.schema;

/** A clustering column and the order in which its rows are stored. */
public record Clustering(Column column, Order order) {}
