package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "load", description = "Create a workload's tables, fill them and run its traffic.")
final class LoadCommand {}
