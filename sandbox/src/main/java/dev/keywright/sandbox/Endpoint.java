package dev.keywright.sandbox;

/** Where one node listens. */
record Endpoint(String address, int port, int jmxPort, int storagePort) {
  /** The name by which the other nodes know this one. */
  String gossipName() {
    return address + ":" + storagePort;
  }
}
