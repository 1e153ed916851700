package dev.berth.server;

import static dev.berth.testing.Programs.unchecked;

import dev.berth.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Throwaway PEM files from openssl: each name has a {@code .crt} and a {@code .key}. */
final class Certificates {
  static final String RSA = "rsa:2048";
  static final String EC = "ec -pkeyopt ec_paramgen_curve:P-256";

  private final Path program = Programs.findOrSkip("openssl");
  private final Path directory = Programs.scratch("pem");

  Certificates selfSigned(String name, String algorithm) {
    return certify(name, algorithm, "");
  }

  Certificates issued(String name, String algorithm, String issuer) {
    return certify(name, algorithm, " -CA %s.crt -CAkey %s.key".formatted(issuer, issuer));
  }

  Certificates joined(String name, String... parts) {
    StringBuilder text = new StringBuilder();
    for (String part : parts) {
      text.append(unchecked(() -> Files.readString(directory.resolve(part))));
    }
    unchecked(() -> Files.writeString(directory.resolve(name), text));
    return this;
  }

  Certificates openssl(String arguments) {
    List<String> command =
        new ArrayList<>(List.of("env", "-C", directory.toString(), program.toString()));
    command.addAll(List.of(arguments.split(" ")));
    Programs.run(command);
    return this;
  }

  String path(String file) {
    return directory.resolve(file).toString();
  }

  private Certificates certify(String name, String algorithm, String issuer) {
    return openssl(
        "req -x509 -nodes -days 2 -addext subjectAltName=IP:127.0.0.1 -newkey "
            + algorithm
            + " -subj /CN=%s -keyout %s.key -out %s.crt".formatted(name, name, name)
            + issuer);
  }
}
