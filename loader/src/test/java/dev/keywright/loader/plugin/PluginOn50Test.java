package dev.keywright.loader.plugin;

import dev.keywright.sandbox.Node;
import dev.keywright.testkit.TestCassandra;

/** Cassandra 5.0 with its defaults. */
class PluginOn50Test extends PluginContract {
  @Override
  Node startNode() {
    return TestCassandra.shared().node();
  }
}
