package dev.keywright.cli;

import picocli.CommandLine.Command;

@Command(name = "plugin", description = "Show where the node plugin is and how to install it.")
final class PluginCommand {}
