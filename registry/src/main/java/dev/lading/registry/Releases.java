package dev.lading.registry;

import dev.lading.payload.Payload;
import dev.lading.payload.ReleaseMetadata;
import dev.lading.payload.read.PayloadFiles;
import dev.lading.payload.read.PayloadReader;
import dev.lading.registry.graph.GraphWriter;
import dev.lading.registry.image.ImageRef;
import dev.lading.registry.image.ImageStore;
import dev.lading.registry.image.Overlay;
import dev.lading.registry.image.ReleaseImage;
import dev.lading.registry.remote.BlobCache;
import dev.lading.registry.remote.RemoteImage;
import dev.lading.registry.remote.Repository;
import dev.lading.registry.sign.Signatures;
import dev.lading.registry.sign.VerificationKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Releases in registries. A reference may start with {@code oci://}. Failures are typed as in {@link Sources}. */
public final class Releases {
    private Releases() {}

    /** Resolves a tag once, then verifies and reads that digest. */
    public static Loaded pull(String reference, SourceOptions options) {
        ImageRef asked = parse(reference);
        try (Repository repository = connect(asked, options)) {
            var store = new RemoteImage(repository, BlobCache.in(options.read().cache()));
            ImageRef image = store.resolve(asked);
            var manifest = ImageStore.parse(store.manifest(image.digest()));
            boolean verified = !options.keys().isEmpty();
            if (verified) {
                verify(repository, image, options.keys());
            }
            String name = image.toString();
            Map<String, byte[]> files = Overlay.files(name, store.layers(manifest));
            return new Loaded(PayloadReader.read(name, files, options.read().withReleaseImage(name)), name, verified);
        } catch (IOException e) {
            throw failed("pull", asked, e);
        }
    }

    /** What a tag stands for now, as {@code HOST/NAME@sha256:HEX}. */
    public static String resolve(String reference, SourceOptions options) {
        ImageRef asked = parse(reference);
        try (Repository repository = connect(asked, options)) {
            return new RemoteImage(repository, BlobCache.in(null))
                    .resolve(asked)
                    .toString();
        } catch (IOException e) {
            throw failed("resolve", asked, e);
        }
    }

    /** Publishes the files of a directory that are read as its payload, unless they cannot be read as one. */
    public static Loaded push(Path directory, String reference, SourceOptions options) {
        ImageRef target = parse(reference);
        if (target.isPinned()) {
            throw Sources.unusable(target.toString(), "push to a tag; the digest follows from the content");
        }
        SortedMap<String, byte[]> files = files(directory);
        Payload payload = PayloadReader.read(directory.toString(), files, options.read());
        ReleaseMetadata metadata = payload.metadata();
        try (Repository repository = connect(target, options)) {
            String digest = repository.push(ReleaseImage.of(files, metadata == null ? "" : metadata.version()));
            return new Loaded(payload, target.at(digest).toString(), false);
        } catch (IOException e) {
            throw failed("push", target, e);
        }
    }

    /** The update graph of these releases, as JSON that names each by digest. */
    public static String graph(List<String> references, SourceOptions options) {
        Map<String, ReleaseMetadata> releases = new HashMap<>();
        for (String reference : references) {
            Loaded release = pull(reference, options);
            ReleaseMetadata metadata = release.payload().metadata();
            if (metadata == null) {
                throw Sources.unusable(reference, "has no release-metadata, so it has no place in a graph");
            }
            releases.put(release.image(), metadata);
        }
        return GraphWriter.write(releases);
    }

    private static SortedMap<String, byte[]> files(Path directory) {
        if (!Files.isDirectory(directory)) {
            throw Sources.unusable(directory.toString(), "is not a directory");
        }
        SortedMap<String, byte[]> files = new TreeMap<>();
        for (String name : PayloadFiles.list(directory)) {
            try {
                files.put(name, Files.readAllBytes(directory.resolve(name)));
            } catch (IOException _) {
                throw Sources.unusable(name, "cannot be read");
            }
        }
        return files;
    }

    private static void verify(Repository repository, ImageRef image, List<Path> keyFiles) throws IOException {
        List<VerificationKey> keys = new ArrayList<>();
        try {
            for (Path file : keyFiles) {
                keys.addAll(VerificationKey.read(file));
            }
        } catch (IOException e) {
            throw new VerificationException(image.toString(), image.toString(), String.valueOf(e.getMessage()));
        }
        Signatures.Verdict verdict = Signatures.verify(repository, image.digest(), keys);
        if (verdict != Signatures.Verdict.VERIFIED) {
            throw new VerificationException(image.toString(), image.toString(), verdict.reason());
        }
    }

    private static ImageRef parse(String reference) {
        // The text is not repeated, since a password before the host is one way to get here.
        return ImageRef.parse(reference)
                .orElseThrow(
                        () -> Sources.unusable(
                                "the image's name",
                                "must be HOST[:PORT]/NAME in lower case, then :TAG or @sha256:DIGEST; there is no default host"));
    }

    private static Repository connect(ImageRef image, SourceOptions options) throws IOException {
        return new Repository(
                image, options.registryCa(), options.registryConfig(), options.environment(), options.timeout());
    }

    private static RetrievalException failed(String verb, ImageRef image, IOException cause) {
        return new RetrievalException("cannot " + verb + " " + image + ": " + cause.getMessage());
    }
}
