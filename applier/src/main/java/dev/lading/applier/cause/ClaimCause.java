package dev.lading.applier.cause;

import dev.lading.payload.Json;
import dev.lading.payload.Kinds;
import dev.lading.payload.ObjectId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Why a PersistentVolumeClaim is not bound. */
final class ClaimCause {
    private ClaimCause() {}

    /** Waiting for a provisioner is only a Normal Event, so one of those will do when there is no warning. */
    static Optional<String> of(JsonNode claim, Lookup lookup) {
        List<JsonNode> events = Events.about(claim, lookup);
        return Stream.concat(events.stream().filter(Events::isWarning), events.stream())
                .findFirst()
                .map(Events::message)
                .or(() -> missingClass(claim, lookup));
    }

    private static Optional<String> missingClass(JsonNode claim, Lookup lookup) {
        ObjectId id = ObjectId.of(Kinds.STORAGE_CLASS, "", Json.text(claim, "/spec/storageClassName"));
        return id.name().isEmpty() || lookup.get(id).isPresent()
                ? Optional.empty()
                : Optional.of(id + " was not found");
    }

    /** The first of a Pod's claims that is unbound for a known reason. */
    static Optional<String> ofPod(JsonNode pod, Lookup lookup) {
        return Json.items(pod, "/spec/volumes").stream()
                .map(volume -> Json.text(volume, "/persistentVolumeClaim/claimName"))
                .filter(name -> !name.isEmpty())
                .map(name -> ObjectId.of(Kinds.PERSISTENT_VOLUME_CLAIM, Json.text(pod, "/metadata/namespace"), name))
                .flatMap(id -> lookup
                        .get(id)
                        .filter(claim -> !Json.text(claim, "/status/phase").equals("Bound"))
                        .flatMap(claim -> of(claim, lookup))
                        .map(cause -> id + " is not bound: " + cause)
                        .stream())
                .findFirst();
    }
}
