package dev.lading.applier.fields;

import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** The same promises on 1.21, whose entries do not name their subresource. */
@Tag("tools")
class ManagedFieldsOnOldServerTest extends ManagedFieldsTest {
    private static Sandbox old;

    @BeforeAll
    static void start() {
        old = Sandbox.start(
                SandboxOptions.defaults().withKubernetesVersion("1.21").withStandIn(false));
    }

    @AfterAll
    static void stop() {
        old.close();
    }

    @Override
    Sandbox sandbox() {
        return old;
    }
}
