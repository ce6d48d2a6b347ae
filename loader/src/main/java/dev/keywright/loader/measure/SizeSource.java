package dev.keywright.loader.measure;

/** Where to get the sizes of a live table. */
public enum SizeSource {
  /** The plugin for a large table; a scan for a small one, or where the plugin is missing. */
  AUTO,
  SCAN,
  PLUGIN,
  /** Measure no sizes, only traffic. */
  NONE
}
