package dev.lading.applier.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Json;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.FaultProxy;
import dev.lading.sandbox.proxy.Faults;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class WaiverCleanupTest extends SceneTest {
    @Test
    void aWaiverThatIsGivenWhileAnOldOneIsClearedAwayStays() throws IOException {
        String fresh =
                "{metadata: {annotations: {'lading.dev/waivers': '7.0.0 downgrade'}}, spec: {desiredUpdate: {version: '7.0.0'}}}";
        try (FaultProxy proxy = FaultProxy.start(bed.sandbox, Faults.none());
                Replica replica = scene.run(proxy.kubeconfig(), bed.options(), scene.release("1.0.0", ""))) {
            scene.reaches("1.0.0");
            proxy.use(Faults.atNth(
                    1,
                    request ->
                            request.method().equals("PATCH") && request.path().equals(scene.versionPath()),
                    _ -> {
                        scene.patchVersion(fresh);
                        return Fault.NONE;
                    }));

            scene.patchVersion("{metadata: {annotations: {'lading.dev/waivers': '6.0.0 downgrade'}}}");

            scene.until("the new request", () -> bed.status().desiredUpdate().isPresent());
            scene.turns(replica);
            assertThat(Json.annotation(bed.status().tree(), "lading.dev/waivers"))
                    .isEqualTo("7.0.0 downgrade");
        }
    }
}
