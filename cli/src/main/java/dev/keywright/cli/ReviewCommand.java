package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "review", description = "Find the faults of existing tables.")
final class ReviewCommand {}
