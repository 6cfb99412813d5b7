package dev.lading.applier.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.fixtures.Bed;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class InformerTest {
    @AutoClose
    final Bed bed = new Bed();

    @Test
    void survivesAListenerThatThrowsAndTellsItAgainWhatItMissed() {
        Set<String> tried = ConcurrentHashMap.newKeySet();
        List<String> heard = new CopyOnWriteArrayList<>();
        Informer.Listener clumsy = new Informer.Listener() {
            @Override
            public void seen(ObjectId id, JsonNode object) {
                hear("seen " + id.name());
            }

            @Override
            public void gone(ObjectId id, JsonNode last) {
                hear("gone " + id.name());
            }

            @Override
            public void failed(RuntimeException error) {
                throw error;
            }

            private void hear(String news) {
                if (tried.add(news)) {
                    throw new IllegalStateException("the first time");
                }
                heard.add(news);
            }
        };
        bed.kubectl("", "create", "configmap", "listed");

        try (var _ = Informer.start(
                bed.lading.api(),
                new Informer.Scope(Resource.CONFIG_MAPS, bed.name, "", "", true),
                Duration.ofMinutes(5),
                clumsy)) {
            await().untilAsserted(() -> assertThat(heard).contains("seen listed"));
            bed.kubectl("", "create", "configmap", "watched");
            await().untilAsserted(() -> assertThat(heard).contains("seen watched"));
            bed.kubectl("", "delete", "configmap", "listed");
            await().untilAsserted(() -> assertThat(heard).contains("gone listed"));
        }
    }
}
