package dev.keywright.modeler.bucket;

/** An input of a bucket or salt function, and the CQL literal that the function must give. */
public record TestVector(String input, String output) {}
