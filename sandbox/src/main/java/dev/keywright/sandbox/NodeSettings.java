package dev.keywright.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What can differ from one node of a sandbox to the next. */
public final class NodeSettings {
  String datacenter = Sandbox.DATACENTER;
  String rack = "rack1";
  @Nullable Path plugin;
  final Map<String, String> yaml = new LinkedHashMap<>();
  final List<String> jvmOptions = new ArrayList<>();

  NodeSettings() {}

  /** Puts the node in a datacenter other than {@value Sandbox#DATACENTER}. */
  public NodeSettings datacenter(String name) {
    datacenter = name;
    return this;
  }

  /** Puts the node in a rack other than rack1. */
  public NodeSettings rack(String name) {
    rack = name;
    return this;
  }

  /** Installs Keywright's plugin from this jar. */
  public NodeSettings plugin(Path jar) {
    plugin = jar;
    return this;
  }

  /** Sets a top-level key of cassandra.yaml. The value is YAML: {@code {selected_format: bti}}. */
  public NodeSettings yaml(String key, String value) {
    yaml.put(key, value);
    return this;
  }

  /**
   * Adds JVM options, which override the sandbox's own. The sandbox needs open JMX to flush, to
   * compact and to see several nodes agree, so a node that secures JMX must be the only one.
   */
  public NodeSettings jvmOptions(String... options) {
    jvmOptions.addAll(List.of(options));
    return this;
  }
}
