package dev.lading.applier.plan;

import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import java.util.Optional;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** What the cluster holds under an object's name. */
public sealed interface Live {
    record Absent() implements Live {}

    /** The object, or only its metadata. */
    record Present(JsonNode object) implements Live {}

    /** It could not be read. This must never be taken for absence. */
    record Unknown(ApiException why) implements Live {}

    static Live of(Optional<JsonNode> found) {
        return found.<Live>map(Present::new).orElseGet(Absent::new);
    }

    /**
     * Reads an object. A missing permission or a dead webhook is one object's trouble, which the release may be about
     * to mend, so it does not end the run.
     */
    static Live read(Supplier<Optional<JsonNode>> get) {
        try {
            return of(get.get());
        } catch (ApiException e) {
            if (isLocal(e)) {
                return new Unknown(e);
            }
            throw e;
        }
    }

    static boolean isLocal(ApiException error) {
        return error.is(Fault.FORBIDDEN) || error.is(Fault.WEBHOOK_DOWN) || error.is(Fault.INVALID);
    }

    default Optional<JsonNode> found() {
        return this instanceof Present present ? Optional.of(present.object()) : Optional.empty();
    }
}
