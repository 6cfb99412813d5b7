package dev.lading.applier.operator;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;

@Tag("shared")
class OcUnderOpenShiftsCrdTest extends OcTest {
    @Override
    void installCrds() {
        Path manifests = Path.of(System.getProperty("lading.root"), "../shared/payloads/openshift-4.22.0/manifests");
        for (String name : List.of("clusterversions-Default", "clusteroperators")) {
            Path file = manifests.resolve("0000_00_cluster-version-operator_01_" + name + ".crd.yaml");
            sandbox.kubectl("create", "-f", file.toString()).orThrow();
        }
        sandbox.kubectl("wait", "--for=condition=Established", "crd", "--all").orThrow();
    }
}
