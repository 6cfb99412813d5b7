package dev.lading.payload.read;

import dev.lading.payload.Finding;
import dev.lading.payload.Json;
import dev.lading.payload.Layout;
import dev.lading.payload.PayloadException;
import dev.lading.payload.ReleaseMetadata;
import dev.lading.payload.SemVer;
import dev.lading.payload.decode.Document;
import dev.lading.payload.decode.Section;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What {@code release-metadata} and {@code image-references} say.
 *
 * @param images pull specs by tag
 */
record ReleaseFiles(@Nullable ReleaseMetadata metadata, Map<String, String> images, List<Finding> errors) {
    private static final String KIND = "cincinnati-metadata-v0";

    static ReleaseFiles read(Layout layout, List<String> names, Source source) {
        List<Finding> errors = new ArrayList<>();
        String folder = layout == Layout.OPENSHIFT ? PayloadFiles.RELEASE : "";
        Optional<ReleaseMetadata> metadata =
                read(folder + PayloadFiles.METADATA, names, source, ReleaseFiles::metadata, errors);
        Optional<Map<String, String>> images =
                read(folder + PayloadFiles.IMAGES, names, source, stream -> images(stream, metadata), errors);
        return new ReleaseFiles(metadata.orElse(null), images.orElse(Map.of()), errors);
    }

    private static <T> Optional<T> read(
            String name, List<String> names, Source source, Function<Document, T> parser, List<Finding> errors) {
        try {
            return names.contains(name) ? Optional.of(parser.apply(onlyDocument(name, source))) : Optional.empty();
        } catch (IOException e) {
            errors.addAll(ReadErrors.of(name, e).findings());
        } catch (PayloadException e) {
            errors.addAll(e.findings());
        }
        return Optional.empty();
    }

    static Document onlyDocument(String name, Source source) throws IOException {
        List<Document> documents = new ArrayList<>();
        for (Section section : source.sections(name)) {
            section.decode(document -> {
                if (!document.root().isNull()) {
                    require(
                            documents.isEmpty() && document.root().isObject(),
                            document,
                            "",
                            "must hold one JSON object");
                    documents.add(document);
                }
            });
        }
        return documents.stream().findFirst().orElseThrow(() -> ReadErrors.of(name, "is empty", ""));
    }

    private static ReleaseMetadata metadata(Document document) {
        JsonNode root = document.root();
        String version = Json.text(root, "/version");
        require(root.path("kind").asString(KIND).equals(KIND), document, "kind", "must be " + KIND);
        require(SemVer.parse(version).isPresent(), document, "version", "must be a semantic version such as 1.4.0");
        return new ReleaseMetadata(
                version, versions(document, "previous"), versions(document, "next"), Json.textMap(root, "/metadata"));
    }

    private static List<String> versions(Document document, String field) {
        List<String> versions = Json.texts(document.root(), "/" + field);
        boolean list = !document.root().hasNonNull(field)
                || document.root().path(field).isArray();
        require(
                list
                        && versions.stream()
                                .allMatch(version -> SemVer.parse(version).isPresent()),
                document,
                field,
                "must be a list of semantic versions");
        return versions;
    }

    private static Map<String, String> images(Document document, Optional<ReleaseMetadata> metadata) {
        JsonNode root = document.root();
        require(Json.text(root, "/kind").equals("ImageStream"), document, "kind", "must be ImageStream");
        metadata.map(ReleaseMetadata::version)
                .ifPresent(version -> require(
                        Json.text(root, "/metadata/name").equals(version),
                        document,
                        "metadata.name",
                        "must be " + version + ", the version in release-metadata"));
        Map<String, String> images = new HashMap<>();
        Json.items(root, "/spec/tags")
                .forEach(tag -> images.put(Json.text(tag, "/name"), Json.text(tag, "/from/name")));
        return images;
    }

    private static void require(boolean holds, Document document, String field, String message) {
        if (!holds) {
            throw new PayloadException(Finding.error("release-metadata", document.place(), field, message, ""));
        }
    }
}
