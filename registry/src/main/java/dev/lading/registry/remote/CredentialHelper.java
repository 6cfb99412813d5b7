package dev.lading.registry.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One of Docker's credential helpers. Jib's own runner has no deadline, and takes any failure for "no login". */
record CredentialHelper(String program, Map<String, String> environment, Duration patience) {
    private static final String NOT_STORED = "credentials not found in native keychain";
    private static final int NOT_INSTALLED = 127;

    /** A failure is only a reason for having no login, since a public image needs none. */
    Login ask(String server) {
        try {
            Process process = start();
            try {
                tell(process, server);
                // Only what is there by then, since a daemon that it left may hold the pipe open.
                InputStream output = process.getInputStream();
                return process.waitFor(patience)
                        ? answer(process.exitValue(), new String(output.readNBytes(output.available()), UTF_8))
                        : none("gave no answer in " + patience.toSeconds() + " s");
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        } catch (IOException _) {
            return none("cannot be run");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return none("was interrupted");
        }
    }

    /** Through env, which searches the given PATH and not this process's. Its complaints are for the user to see. */
    private Process start() throws IOException {
        var builder = new ProcessBuilder("/usr/bin/env", program, "get").redirectError(Redirect.INHERIT);
        builder.environment().putAll(environment);
        return builder.start();
    }

    private static void tell(Process process, String server) {
        try (OutputStream input = process.getOutputStream()) {
            input.write(server.getBytes(UTF_8));
        } catch (IOException _) {
            // It has ended without reading, and its exit code says how.
        }
    }

    /** The output is never quoted, since it may hold the secret. */
    private Login answer(int exit, String output) {
        if (output.contains(NOT_STORED)) {
            return none("has none for this registry");
        }
        if (exit != 0) {
            return none(exit == NOT_INSTALLED ? "is not installed" : "failed with exit code " + exit);
        }
        try {
            JsonNode stored = Json.MAPPER.readTree(output);
            String secret = Json.text(stored, "/Secret");
            return secret.isEmpty()
                    ? none("has none for this registry")
                    : Login.of(Json.text(stored, "/Username"), secret, "the login from " + program);
        } catch (JacksonException _) {
            return none("printed something other than a login");
        }
    }

    private Login none(String why) {
        return Login.none(", since " + program + " " + why);
    }

    @Override
    public String toString() {
        return program;
    }
}
