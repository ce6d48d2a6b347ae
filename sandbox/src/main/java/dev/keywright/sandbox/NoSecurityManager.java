package dev.keywright.sandbox;

import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.JAVA_11_VERSION;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Lets Cassandra 4.1 and 5.0 start on a JDK that has no security manager.
 *
 * <p>They install one at start-up, only to confine user-defined functions. This writes a class of
 * the same name, to go before the server's jars, whose {@code install()} does nothing. It lacks the
 * permissions that the class loader of such a function asks it for, so none can run unconfined.
 */
final class NoSecurityManager {
  private static final String NAME = "org/apache/cassandra/security/ThreadAwareSecurityManager";

  private NoSecurityManager() {}

  /** Writes the class under this root of a class path. */
  static void writeTo(Path root) throws IOException {
    Path file = root.resolve(NAME + ".class");
    Files.createDirectories(file.getParent());
    ClassFile.of()
        .buildTo(
            file,
            ClassDesc.ofInternalName(NAME),
            type ->
                type.withVersion(JAVA_11_VERSION, 0)
                    .withMethodBody(
                        "install", MTD_void, ACC_PUBLIC | ACC_STATIC, CodeBuilder::return_));
  }
}
