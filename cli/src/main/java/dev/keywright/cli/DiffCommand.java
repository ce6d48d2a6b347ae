package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "diff", description = "Compare two measurements, or two workloads.")
final class DiffCommand {}
