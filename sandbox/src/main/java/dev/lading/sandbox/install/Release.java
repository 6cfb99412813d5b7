package dev.lading.sandbox.install;

import java.util.Map;

/** Where an executable's makers publish it, bare or in a tar.gz, and its SHA-256. */
record Release(String url, String checksumsUrl) {
    private static final Map<String, String> PATCH_VERSIONS = Map.of("1.34", "1.34.3", "1.21", "1.21.14");

    /** The system and architecture are spelled as Go spells them. */
    static Release of(String executable, String kubernetesVersion, String os, String arch) {
        boolean mac = os.equals("darwin");
        return switch (executable) {
            case "etcd" ->
                in(
                        "https://github.com/etcd-io/etcd/releases/download/v3.5.24/",
                        "etcd-v3.5.24-" + os + "-" + arch + ".tar.gz",
                        "SHA256SUMS");
            case "helm" -> {
                String file = "helm-v3.19.0-" + os + "-" + arch + ".tar.gz";
                yield in("https://get.helm.sh/", file, file + ".sha256sum");
            }
            case "cosign" ->
                in(
                        "https://github.com/sigstore/cosign/releases/download/v3.0.4/",
                        "cosign-" + os + "-" + arch,
                        "cosign_checksums.txt");
            case "crane" ->
                in(
                        "https://github.com/google/go-containerregistry/releases/download/v0.20.6/",
                        "go-containerregistry_%s_%s.tar.gz"
                                .formatted(mac ? "Darwin" : "Linux", arch.equals("amd64") ? "x86_64" : arch),
                        "checksums.txt");
            case "oc" ->
                in(
                        "https://mirror.openshift.com/pub/openshift-v4/clients/ocp/4.20.2/",
                        "openshift-client-%s%s-4.20.2.tar.gz"
                                .formatted(mac ? "mac" : os, arch.equals("amd64") ? "" : "-" + arch),
                        "sha256sum.txt");
            default ->
                in(
                        "https://dl.k8s.io/release/v%s/bin/%s/%s/".formatted(withPatch(kubernetesVersion), os, arch),
                        executable,
                        executable + ".sha256");
        };
    }

    String fileName() {
        return url.substring(url.lastIndexOf('/') + 1);
    }

    private static Release in(String folder, String file, String checksums) {
        return new Release(folder + file, folder + checksums);
    }

    private static String withPatch(String version) {
        return version.matches("\\d+\\.\\d+") ? PATCH_VERSIONS.getOrDefault(version, version + ".0") : version;
    }
}
