package dev.keywright.loader.jmx;

import dev.keywright.loader.connection.Tls;
import java.io.IOException;
import java.net.Socket;
import java.rmi.server.RMIClientSocketFactory;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;

/** Opens TLS sockets to an RMI registry, which Cassandra encrypts whenever it encrypts JMX. */
record RegistryTls(Tls tls) implements RMIClientSocketFactory {
  @Override
  public Socket createSocket(String host, int port) throws IOException {
    SSLSocket socket = (SSLSocket) tls.context().getSocketFactory().createSocket(host, port);
    if (tls.checkHostname()) {
      SSLParameters parameters = socket.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      socket.setSSLParameters(parameters);
    }
    return socket;
  }
}
