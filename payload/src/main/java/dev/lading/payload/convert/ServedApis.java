package dev.lading.payload.convert;

import dev.lading.payload.KubeVersion;

/** Which API versions a server offers for a kind. */
@FunctionalInterface
public interface ServedApis {
    boolean serves(String apiVersion, String kind);

    /** What that release of Kubernetes serves by default. True for every API that Lading has no record of. */
    static ServedApis of(KubeVersion version) {
        return version.major() > 1 ? current() : ApiHistory.servedIn(version.minor());
    }

    /** What the newest Kubernetes serves. */
    static ServedApis current() {
        return ApiHistory.servedIn(ApiVersion.NEVER - 1);
    }
}
