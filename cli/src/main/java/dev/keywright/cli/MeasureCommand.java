package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(
    name = "measure",
    description = "Measure size and traffic by partition, token range and node.")
final class MeasureCommand {}
