package dev.keywright.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The folder of one node, which holds all that is needed to find, stop or start it again. */
record NodeFolder(Path root) {
  /** The folder of the node with this index, counted from 0. */
  static NodeFolder of(Path sandbox, int index) {
    return new NodeFolder(sandbox.resolve("node" + (index + 1)));
  }

  Path data() {
    return root.resolve("data");
  }

  Path log() {
    return root.resolve("logs/system.log");
  }

  Path commonOptions() {
    return root.resolve("conf/common.options");
  }

  Path serverOptions() {
    return root.resolve("conf/server.options");
  }

  PropertiesFile process() {
    return new PropertiesFile(root.resolve("process.properties"));
  }

  void describe(Endpoint endpoint, Path java, boolean plugin) throws IOException {
    description()
        .write(
            Map.of(
                "address", endpoint.address(),
                "port", endpoint.port(),
                "jmxPort", endpoint.jmxPort(),
                "storagePort", endpoint.storagePort(),
                "java", java,
                "plugin", plugin));
  }

  Endpoint endpoint() {
    PropertiesFile file = description();
    return new Endpoint(
        file.read("address", String::valueOf),
        file.read("port", Integer::valueOf),
        file.read("jmxPort", Integer::valueOf),
        file.read("storagePort", Integer::valueOf));
  }

  String java() {
    return description().read("java", String::valueOf);
  }

  boolean hasPlugin() {
    return description().read("plugin", Boolean::valueOf);
  }

  private PropertiesFile description() {
    return new PropertiesFile(root.resolve("node.properties"));
  }
}
