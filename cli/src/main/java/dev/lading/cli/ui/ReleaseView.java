package dev.lading.cli.ui;

import dev.lading.applier.Lading;
import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.applier.kube.Fault;
import dev.lading.applier.options.Options;
import dev.lading.applier.plan.PlanJson;
import dev.lading.applier.state.ClusterVersionStore;
import dev.lading.applier.state.LeaseState;
import dev.lading.applier.state.RefusedException;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.updates.Requests;
import dev.lading.payload.Json;
import dev.lading.registry.Loaded;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the page shows and can ask for. types.js describes the JSON. */
final class ReleaseView implements AutoCloseable {
    private final Lading lading;
    private final Options options;
    private final @Nullable Supplier<Loaded> payload;
    private final Api api;
    private final Requests requests;

    ReleaseView(ClusterAddress address, Options options, @Nullable Supplier<Loaded> payload) {
        this.lading = Lading.connect(address, _ -> {});
        this.options = options;
        this.payload = payload;
        // The page asks again by itself, and should say soon that the cluster is away.
        this.api = lading.api().withPatience(Duration.ofSeconds(3));
        this.requests = new Requests(lading, options.name());
    }

    ObjectNode state() {
        ObjectNode state = Json.object()
                .put("name", options.name())
                .put("context", lading.context())
                .put("hasPayload", payload != null)
                .put("writer", writer());
        ClusterVersionStore.read(api, options.name()).ifPresent(version -> state.set("release", release(version)));
        return state;
    }

    /** One at a time, since a plan is many requests. */
    synchronized ObjectNode plan() {
        if (payload == null) {
            throw new RefusedException("no payload was given; run `lading ui PAYLOAD`");
        }
        return PlanJson.of(lading.plan(payload, options));
    }

    ObjectNode pick(String version, boolean acceptsRisks) {
        requests.to(version, acceptsRisks);
        return state();
    }

    ObjectNode approve(String image) {
        requests.approve(image);
        return state();
    }

    @Override
    public void close() {
        lading.close();
    }

    private String writer() {
        try {
            LeaseState lease = LeaseState.read(api, options.name());
            return lease.looksLive(Instant.now()) ? lease.role().name().toLowerCase(Locale.ROOT) : "none";
        } catch (ApiException e) {
            if (e.is(Fault.FORBIDDEN)) {
                return "unknown";
            }
            throw e;
        }
    }

    private static ObjectNode release(ClusterVersion version) {
        ObjectNode node = Json.object()
                .put("percent", version.percent())
                .put("paused", version.paused())
                .put("channel", version.channel())
                .putPOJO("history", version.history())
                .putPOJO("conditions", version.conditions())
                .putPOJO("choices", Requests.choices(version));
        version.progress().ifPresent(progress -> node.set("progress", progress.toJson()));
        version.desiredUpdate().ifPresent(requested -> node.putPOJO("requested", requested));
        Requests.pending(version).ifPresent(step -> node.putPOJO("pending", step));
        return node;
    }
}
