package dev.lading.applier.state;

import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Concurrently;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.kube.Resource;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.status.HistoryEntry;
import dev.lading.payload.ObjectId;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a cluster says that it holds of one release. */
public record Installed(Inventory inventory, @Nullable ClusterVersion clusterVersion) {
    private static final ObjectId CVO_LEASE = Resource.LEASES.id("openshift-cluster-version", "version");

    public static Installed read(Api api, String release) {
        Supplier<Inventory> inventory = Concurrently.start(() -> Inventory.read(api, release));
        ClusterVersion version = ClusterVersionStore.read(api, release).orElse(null);
        return new Installed(inventory.get(), version);
    }

    /** Who holds the Lease of OpenShift's own operator. A user who may not read it cannot reach what that manages. */
    public static Optional<String> runningCvo(Api api) {
        try {
            return api.find(Resource.LEASES.get(CVO_LEASE))
                    .map(LeaseState::new)
                    .filter(lease -> lease.looksLive(Instant.now()))
                    .map(LeaseState::holder);
        } catch (ApiException e) {
            if (e.is(Fault.FORBIDDEN)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** The objects that {@code spec.overrides} takes out of Lading's hands. */
    public Set<ObjectId> unmanaged() {
        return version().map(ClusterVersion::unmanaged).orElse(Set.of());
    }

    public Optional<ClusterVersion> version() {
        return Optional.ofNullable(clusterVersion);
    }

    /** The newest entry of its history. */
    public Optional<HistoryEntry> latest() {
        return version().flatMap(found -> found.history().stream().findFirst());
    }

    public Optional<HistoryEntry> lastCompleted() {
        return version().flatMap(ClusterVersion::lastCompleted);
    }

    /** The settings of the last run. Forgetting them would move objects, and prune them where they were. */
    public Remembered remembered() {
        Remembered stated = rememberedByVersion();
        if (version().filter(Remembered::areIn).isPresent()) {
            return stated;
        }
        Remembered spare = inventory.remembered();
        return new Remembered(spare.namespace(), stated.choices().orElse(spare.choices()));
    }

    public Remembered rememberedByVersion() {
        return version().map(Remembered::in).orElse(Remembered.NOTHING);
    }

    /** Whether the release has a past that the inventory cannot fully tell. */
    public boolean lostInventory() {
        return inventory.damaged() || (inventory.entries().isEmpty() && latest().isPresent());
    }
}
