package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(
    name = "report",
    description = "Get findings from measurements, nodetool output, logs or bundles.")
final class ReportCommand {}
