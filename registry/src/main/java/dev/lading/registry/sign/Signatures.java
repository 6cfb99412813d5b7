package dev.lading.registry.sign;

import dev.lading.payload.Json;
import dev.lading.registry.image.Digests;
import dev.lading.registry.image.ImageStore;
import dev.lading.registry.remote.Repository;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Looks through a digest's signatures, in both of cosign's formats, for one by a trusted key. */
public final class Signatures {
    private static final int MAX_DOWNLOADS = 200;
    private static final int MAX_SIGNATURE_BYTES = 1 << 20;
    private static final String BUNDLE_TYPE = "application/vnd.dev.sigstore.bundle";

    /** From the least to the most telling. */
    public enum Verdict {
        UNSIGNED("it has no cosign signature"),
        OTHER_KEY("none of its signatures was made with a trusted key"),
        OTHER_IMAGE("its signature was made for another digest"),
        VERIFIED("it is signed with a trusted key");

        private final String reason;

        Verdict(String reason) {
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }

    private final Repository repository;
    private final String digest;
    private final List<VerificationKey> keys;
    private Verdict verdict = Verdict.UNSIGNED;
    private int downloads;

    private Signatures(Repository repository, String digest, List<VerificationKey> keys) {
        this.repository = repository;
        this.digest = digest;
        this.keys = keys;
    }

    private interface Place {
        void search() throws IOException;
    }

    /**
     * Throws when nothing verifies and the registry failed, which says nothing of the release. One place's failure
     * does not end the search: some registries refuse a tag that is absent, and some fail the referrers API.
     */
    public static Verdict verify(Repository repository, String digest, List<VerificationKey> keys) throws IOException {
        var search = new Signatures(repository, digest, keys);
        String tag = digest.replace(':', '-');
        List<Place> places = List.of(
                () -> search.examine(repository.manifest(tag + ".sig")),
                // The tag that stands in for the referrers API. A mirror may hold it although it has the API.
                () -> search.examineEach(items(repository.manifest(tag), "/manifests")),
                () -> search.examineEach(repository.referrers(digest)));
        List<IOException> failures = new ArrayList<>();
        for (Place place : places) {
            try {
                if (search.goesOn()) {
                    place.search();
                }
            } catch (IOException e) {
                failures.add(e);
            }
        }
        if (search.verdict != Verdict.VERIFIED && !failures.isEmpty()) {
            throw new IOException(
                    "looking for its signature, " + failures.getFirst().getMessage());
        }
        return search.verdict;
    }

    /** Those that say they are signatures go first, since scan reports pile up beside them. */
    private void examineEach(List<JsonNode> referrers) throws IOException {
        Comparator<JsonNode> signaturesFirst =
                Comparator.comparing(referrer -> !Json.text(referrer, "/annotations/dev.sigstore.bundle.predicateType")
                        .equals(Claim.SIGNATURE_PREDICATE));
        for (JsonNode referrer : referrers.stream().sorted(signaturesFirst).toList()) {
            if (goesOn()) {
                downloads++;
                examine(repository.manifest(Digests.checked(Json.text(referrer, "/digest"))));
            }
        }
    }

    private boolean goesOn() {
        return verdict != Verdict.VERIFIED && downloads < MAX_DOWNLOADS;
    }

    private void examine(Optional<byte[]> manifest) throws IOException {
        for (JsonNode layer : items(manifest, "/layers")) {
            String signature = Json.text(layer, "/annotations/dev.cosignproject.cosign~1signature");
            boolean bundle = Json.text(layer, "/mediaType").startsWith(BUNDLE_TYPE);
            long size = layer.path("size").longValue(Long.MAX_VALUE);
            if (goesOn() && (bundle || !signature.isEmpty()) && size <= MAX_SIGNATURE_BYTES) {
                downloads++;
                var content = new ByteArrayOutputStream();
                repository.download(Digests.checked(Json.text(layer, "/digest")), size, content);
                (bundle
                                ? Claim.ofBundle(content.toByteArray())
                                : Claim.ofSimpleSigning(content.toByteArray(), signature))
                        .map(this::judge)
                        .filter(found -> found.compareTo(verdict) > 0)
                        .ifPresent(found -> verdict = found);
            }
        }
    }

    private Verdict judge(Claim claim) {
        if (!claim.signedByAnyOf(keys)) {
            return Verdict.OTHER_KEY;
        }
        return claim.digests().contains(digest) ? Verdict.VERIFIED : Verdict.OTHER_IMAGE;
    }

    private static List<JsonNode> items(Optional<byte[]> document, String pointer) throws IOException {
        return document.isEmpty() ? List.of() : Json.items(ImageStore.parse(document.get()), pointer);
    }
}
