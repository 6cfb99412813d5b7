package dev.lading.applier.kube;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Json;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Which kinds the server serves. It asks only about the group-versions that are needed, so that one dead aggregated
 * API stops nothing else, and such an API's kinds are unknown, never absent.
 */
public final class Discovery {
    public sealed interface Answer {
        record Served(Resource resource) implements Answer {}

        record Unserved() implements Answer {}

        record Unknown(ApiException why) implements Answer {}

        default Optional<Resource> served() {
            return this instanceof Served found ? Optional.of(found.resource()) : Optional.empty();
        }
    }

    /** A dead aggregated API answers 503 for ever, so its errors cannot be waited out as others are. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    private static final Resource API_SERVICES =
            new Resource("apiregistration.k8s.io/v1", "APIService", "apiservices", false);

    private final Api api;
    private final Map<String, List<String>> groupVersions;
    private final Map<String, GroupVersion> asked = new ConcurrentHashMap<>();

    private Discovery(Api api, Map<String, List<String>> groupVersions) {
        this.api = api;
        this.groupVersions = groupVersions;
    }

    public static Discovery read(Api api) {
        Map<String, List<String>> groupVersions = new HashMap<>(Map.of("", List.of("v1")));
        for (JsonNode group : Json.items(api.send(Request.get("/apis")), "/groups")) {
            groupVersions.put(
                    Json.text(group, "/name"),
                    Json.items(group, "/versions").stream()
                            .map(version -> Json.text(version, "/groupVersion"))
                            .toList());
        }
        return new Discovery(api, groupVersions);
    }

    /** Asks about all of them at once. */
    public void prefetch(Collection<String> apiVersions) {
        Concurrently.forEach(Set.copyOf(apiVersions), apiVersion -> find(apiVersion, ""));
    }

    /** The answer as last heard. */
    public Answer find(String apiVersion, String kind) {
        return groupVersion(apiVersion).known(kind);
    }

    /** The kind at the most preferred version that serves it. */
    public Answer find(GroupKind kind) {
        Answer best = new Answer.Unserved();
        for (String apiVersion : groupVersions.getOrDefault(kind.group(), List.of())) {
            Answer answer = find(apiVersion, kind.kind());
            if (answer instanceof Answer.Served) {
                return answer;
            }
            if (answer instanceof Answer.Unknown) {
                best = answer;
            }
        }
        return best;
    }

    /** The answer as of now. Callers that ask together share one request. */
    public Answer refresh(String apiVersion, String kind) {
        return groupVersion(apiVersion).since(System.nanoTime(), kind);
    }

    /** Asks again only while the kind is not known to be served. */
    public Answer expect(String apiVersion, String kind) {
        Answer known = find(apiVersion, kind);
        return known instanceof Answer.Served ? known : refresh(apiVersion, kind);
    }

    private GroupVersion groupVersion(String apiVersion) {
        return asked.computeIfAbsent(apiVersion, GroupVersion::new);
    }

    /** One group-version's kinds, and the answer for any other. */
    private record Heard(Map<String, Answer> kinds, Answer otherwise, long askedAt) {
        Answer about(String kind) {
            return kinds.getOrDefault(kind, otherwise);
        }
    }

    private final class GroupVersion {
        private final String apiVersion;
        private volatile @Nullable Heard heard;

        GroupVersion(String apiVersion) {
            this.apiVersion = apiVersion;
            if (!groupVersions
                    .getOrDefault(GroupKind.of(apiVersion, "").group(), List.of())
                    .contains(apiVersion)) {
                heard = new Heard(Map.of(), new Answer.Unserved(), System.nanoTime());
            }
        }

        Answer known(String kind) {
            Heard last = heard;
            return (last != null ? last : ask(_ -> true, PATIENCE)).about(kind);
        }

        Answer since(long moment, String kind) {
            return ask(last -> last.askedAt() - moment > 0, Duration.ZERO).about(kind);
        }

        private synchronized Heard ask(Predicate<Heard> recentEnough, Duration patience) {
            Heard last = heard;
            if (last != null && recentEnough.test(last)) {
                return last;
            }
            long now = System.nanoTime();
            Heard next;
            try {
                next = new Heard(kinds(fetch(patience)), new Answer.Unserved(), now);
            } catch (ApiException e) {
                next = new Heard(last == null ? Map.of() : last.kinds(), new Answer.Unknown(e), now);
            }
            heard = next;
            return next;
        }

        private JsonNode fetch(Duration patience) {
            Request request = Request.get(Resource.root(apiVersion));
            try {
                return api.once().find(request).orElseGet(Json::object);
            } catch (ApiException e) {
                if (patience.isZero()) {
                    throw e;
                }
                return (isAggregated() ? api.withPatience(patience) : api)
                        .find(request)
                        .orElseGet(Json::object);
            }
        }

        private boolean isAggregated() {
            String name = apiVersion.replaceFirst("(.*)/(.*)", "$2.$1");
            return apiVersion.contains("/")
                    && api.find(API_SERVICES.get(API_SERVICES.id("", name)))
                            .filter(found -> found.at("/spec/service").isObject())
                            .isPresent();
        }

        private Map<String, Answer> kinds(JsonNode list) {
            Map<String, Answer> kinds = new HashMap<>();
            for (JsonNode found : Json.items(list, "/resources")) {
                Resource resource = new Resource(
                        apiVersion,
                        Json.text(found, "/kind"),
                        Json.text(found, "/name"),
                        found.path("namespaced").asBoolean(false));
                if (!resource.plural().contains("/")) {
                    kinds.putIfAbsent(resource.kind(), new Answer.Served(resource));
                }
            }
            return kinds;
        }
    }
}
