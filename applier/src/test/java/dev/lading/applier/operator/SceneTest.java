package dev.lading.applier.operator;

import dev.lading.applier.fixtures.Bed;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a scene of its own. */
abstract class SceneTest {
    Scene scene;
    Bed bed;

    @BeforeEach
    void open(@TempDir Path folder) {
        scene = new Scene(folder, new Bed());
        bed = scene.bed;
    }

    @AfterEach
    void close() {
        scene.close();
    }
}
