package dev.lading.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The process that owns a detached sandbox and runs its stand-in. */
final class Keeper {
    static final String READY = "The sandbox is ready.";
    static final String PID_FILE = "keeper.pid";

    private Keeper() {}

    static List<String> arguments(SandboxOptions options, Path directory) {
        var arguments = new ArrayList<>(List.of(options.kubernetesVersion(), directory.toString()));
        Stream.of(options.audit(), options.controllerManager(), options.standIn())
                .forEach(on -> arguments.add(on.toString()));
        options.standInDefaults().forEach((name, value) -> arguments.add(name + "=" + value));
        return arguments;
    }

    private static SandboxOptions options(String[] arguments) {
        return new SandboxOptions(
                arguments[0],
                Path.of(arguments[1]),
                Boolean.parseBoolean(arguments[2]),
                Boolean.parseBoolean(arguments[3]),
                Boolean.parseBoolean(arguments[4]),
                Stream.of(arguments)
                        .skip(5)
                        .map(pair -> pair.split("=", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }

    /** Stays until it is killed, or until a part of the control plane ends. */
    static void main(String[] arguments) throws IOException {
        try (Sandbox sandbox = Sandbox.start(options(arguments))) {
            Files.writeString(
                    sandbox.directory().resolve(PID_FILE),
                    ProcessHandle.current().pid() + "\n");
            System.out.println(READY);
            CompletableFuture.anyOf(sandbox.processes().values().stream()
                            .map(ProcessHandle::onExit)
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (SandboxException e) {
            System.out.println(e.getMessage());
        }
    }
}
