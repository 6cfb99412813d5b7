package dev.lading.applier.kube;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One call to the API server. */
@SuppressWarnings("ArrayRecordComponent") // Bodies are large and never compared.
public record Request(
        String method, String path, Map<String, String> query, Map<String, String> headers, byte @Nullable [] body) {
    private static final String JSON = "application/json";

    public static Request get(String path) {
        return new Request("GET", path, Map.of(), Map.of("Accept", JSON), null);
    }

    static Request write(String method, String path, String contentType, JsonNode body) {
        return new Request(
                method,
                path,
                Map.of(),
                Map.of("Accept", JSON, "Content-Type", contentType),
                Json.MAPPER.writeValueAsBytes(body));
    }

    /** A question, such as an access review, that is posted but stores nothing. */
    public static Request review(String apiVersion, String kind, ObjectNode spec) {
        ObjectNode review = Json.object().put("apiVersion", apiVersion).put("kind", kind);
        if (!spec.isEmpty()) {
            review.set("spec", spec);
        }
        return write("POST", "/apis/" + apiVersion + "/" + kind.toLowerCase(Locale.ROOT) + "s", JSON, review);
    }

    /** Sets a query parameter; an empty value leaves it out. */
    public Request with(String parameter, String value) {
        return value.isEmpty() ? this : new Request(method, path, plus(query, parameter, value), headers, body);
    }

    public Request dryRun() {
        return with("dryRun", "All");
    }

    /** Asks for metadata alone, which spares both sides encoding and parsing a large body. */
    public Request metadataOnly(boolean only) {
        return only ? accepting("PartialObjectMetadata") : this;
    }

    Request metadataListOnly(boolean only) {
        return only ? accepting("PartialObjectMetadataList") : this;
    }

    boolean changesCluster() {
        return !method.equals("GET") && !query.containsKey("dryRun");
    }

    String target() {
        StringJoiner parameters = new StringJoiner("&", "?", "").setEmptyValue("");
        query.forEach((name, value) -> parameters.add(name + "=" + encode(value)));
        return path + parameters;
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    private Request accepting(String kind) {
        String accept = JSON + ";as=" + kind + ";g=meta.k8s.io;v=v1," + JSON;
        return new Request(method, path, query, plus(headers, "Accept", accept), body);
    }

    private static Map<String, String> plus(Map<String, String> map, String key, String value) {
        Map<String, String> copy = new TreeMap<>(map);
        copy.put(key, value);
        return copy;
    }

    /** Leaves the body out, because it may be a Secret's. */
    @Override
    public String toString() {
        return method + " " + target();
    }
}
