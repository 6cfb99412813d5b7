package dev.lading.applier.status;

import dev.lading.payload.Json;
import dev.lading.payload.Manifest;
import dev.lading.payload.Place;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** Lading's CRDs for ClusterVersion and ClusterOperator, for clusters and payloads that have none. */
public final class OwnCrds {
    /** The label that tells them from OpenShift's. */
    public static final String LABEL = "lading.dev/builtin";

    private OwnCrds() {}

    public static List<Manifest> all() {
        return List.of(read("clusterversions.json"), read("clusteroperators.json"));
    }

    private static Manifest read(String file) {
        try (InputStream in = Objects.requireNonNull(OwnCrds.class.getResourceAsStream(file), file)) {
            return new Manifest(new Place("(built in)/" + file, 0), (ObjectNode) Json.MAPPER.readTree(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
