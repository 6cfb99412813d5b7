package dev.lading.payload.lint;

import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The workloads behind a Service.
 *
 * @param ports the numbers and names that their containers declare
 * @param mentioned the numbers in their arguments and environment, which may be ports that they do not declare
 */
record SelectedPods(List<Manifest> workloads, Set<String> ports, Set<String> mentioned) {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    static SelectedPods of(List<Manifest> workloads) {
        Set<String> ports = new LinkedHashSet<>();
        Set<String> mentioned = new HashSet<>();
        for (Manifest workload : workloads) {
            for (Field container : Field.containers(workload)) {
                for (Field port : container.items("ports")) {
                    ports.add(port.text("containerPort"));
                    ports.add(port.text("name"));
                }
                settings(container)
                        .flatMap(text -> NUMBER.matcher(text).results())
                        .forEach(number -> mentioned.add(number.group()));
            }
        }
        ports.remove("");
        return new SelectedPods(workloads, ports, mentioned);
    }

    /** A container's command, arguments and environment values. */
    static Stream<String> settings(Field container) {
        return Stream.of(
                        Json.texts(container.node(), "/command").stream(),
                        Json.texts(container.node(), "/args").stream(),
                        container.items("env").stream().map(variable -> variable.text("value")))
                .flatMap(Function.identity());
    }
}
