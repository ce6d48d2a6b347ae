package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "design", description = "Derive tables, keys and plans from a workload.")
final class DesignCommand {}
