package dev.keywright.loader.connection;

import javax.net.ssl.SSLContext;

/**
 * How to encrypt a connection.
 *
 * @param context whom to trust and, for mutual TLS, which certificate to show
 * @param checkHostname whether a node's certificate must name the address that was dialled
 */
public record Tls(SSLContext context, boolean checkHostname) {}
