package dev.lading.payload.convert;

import dev.lading.payload.Manifest;
import dev.lading.payload.Payload;
import dev.lading.payload.Place;
import dev.lading.payload.read.PayloadReader;
import dev.lading.payload.read.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

final class Fixtures {
    private Fixtures() {}

    static Path shared(String payload) {
        return Path.of(System.getProperty("lading.root"), "../shared/payloads", payload);
    }

    static Payload read(Path path) {
        return PayloadReader.read(path, ReadOptions.defaults());
    }

    static ObjectNode tree(String yaml) {
        return (ObjectNode) YAMLMapper.shared().readTree(yaml);
    }

    static List<ObjectNode> trees(String yaml) {
        try (var documents = YAMLMapper.shared().readerFor(JsonNode.class).<JsonNode>readValues(yaml)) {
            return documents.readAll().stream()
                    .filter(JsonNode::isObject)
                    .map(ObjectNode.class::cast)
                    .toList();
        }
    }

    static List<Manifest> resource(String name) {
        try (InputStream in = Fixtures.class.getResourceAsStream(name)) {
            return PayloadReader.read(in, ReadOptions.defaults()).manifests();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One of every old version that converts. */
    static List<Manifest> oldVersions() {
        return Stream.concat(resource("served-by-1.21.yaml").stream(), resource("others.yaml").stream())
                .toList();
    }

    static Manifest manifest(String yaml) {
        return new Manifest(new Place("test.yaml", 1), tree(yaml));
    }

    /** A manifest named "example" with the given other fields. */
    static Manifest manifest(String apiVersion, String kind, String fields) {
        Manifest manifest =
                manifest("{apiVersion: %s, kind: %s, metadata: {name: example}}".formatted(apiVersion, kind));
        return manifest.edit(tree -> tree.setAll(tree(fields)));
    }

    /** A v1beta1 CRD of kind Thing in the group {@code <name>.example.com}, with more fields in its spec. */
    static Manifest crd(String name, String spec) {
        Manifest crd = manifest("""
                apiVersion: apiextensions.k8s.io/v1beta1
                kind: CustomResourceDefinition
                metadata: {name: things.%s.example.com}
                spec: {group: %s.example.com, version: v1, names: {plural: things, kind: Thing}}
                """.formatted(name, name));
        return crd.edit(tree -> tree.withObjectProperty("spec").setAll(tree(spec)));
    }

    /** Many at once, because a server holds each write to a new CRD for two seconds. */
    static <T, R> List<R> inParallel(List<T> inputs, Function<T, R> work) {
        List<Callable<R>> calls = inputs.stream()
                .<Callable<R>>map(input -> () -> work.apply(input))
                .toList();
        try (var pool = Executors.newFixedThreadPool(6)) {
            return pool.invokeAll(calls).stream()
                    .peek(Fixtures::rethrow)
                    .map(Future::resultNow)
                    .toList();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static void rethrow(Future<?> done) {
        if (done.state() == Future.State.FAILED) {
            throw new AssertionError(done.exceptionNow());
        }
    }
}
