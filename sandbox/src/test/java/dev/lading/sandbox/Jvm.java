package dev.lading.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

final class Jvm {
    private Jvm() {}

    /** The command that runs a class of these tests in another process. */
    static List<String> running(Class<?> main, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
