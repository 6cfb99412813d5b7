package dev.lading.applier.operator.runtime;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Informer;
import dev.lading.applier.kube.Meta;
import dev.lading.applier.kube.Resource;
import dev.lading.payload.ObjectId;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Starts the informers of an operator. */
public final class Watches {
    /** A watch that has gone silent is noticed after this long, plus a share that keeps the lists apart. */
    private static final int RELIST_SECONDS = 240;

    private Watches() {}

    public static Informer start(Api api, Informer.Scope scope, Informer.Listener listener) {
        int seconds = RELIST_SECONDS + ThreadLocalRandom.current().nextInt(RELIST_SECONDS / 4);
        return Informer.start(api, scope, Duration.ofSeconds(seconds), listener);
    }

    public static Informer.Scope named(Resource resource, ObjectId id, boolean metadataOnly) {
        return new Informer.Scope(resource, id.namespace(), "", "metadata.name=" + id.name(), metadataOnly);
    }

    /** Calls {@code changed} when any object in the scope appears, changes or goes, and not for a mere re-read. */
    public static Informer onChange(Api api, Informer.Scope scope, Runnable changed) {
        Map<ObjectId, String> versions = new HashMap<>();
        return start(api, scope, new Informer.Listener() {
            @Override
            public void seen(ObjectId id, JsonNode object) {
                if (!Meta.resourceVersion(object).equals(versions.put(id, Meta.resourceVersion(object)))) {
                    changed.run();
                }
            }

            @Override
            public void gone(ObjectId id, @Nullable JsonNode last) {
                versions.remove(id);
                changed.run();
            }
        });
    }
}
