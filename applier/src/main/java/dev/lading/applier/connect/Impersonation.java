package dev.lading.applier.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lading.payload.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A user's {@code as} settings, as request headers. */
final class Impersonation {
    private Impersonation() {}

    static List<Map.Entry<String, String>> headers(Entry user) {
        List<Map.Entry<String, String>> headers = new ArrayList<>();
        if (!user.text("as-uid").isEmpty()) {
            headers.add(Map.entry("Impersonate-Uid", user.text("as-uid")));
        }
        values(user, user.fields().path("as-groups"), "as-groups")
                .forEach(group -> headers.add(Map.entry("Impersonate-Group", group)));
        for (var extra : user.fields().path("as-user-extra").properties()) {
            String key = URLEncoder.encode(extra.getKey(), UTF_8).replace("+", "%20");
            values(user, extra.getValue(), "each as-user-extra")
                    .forEach(value -> headers.add(Map.entry("Impersonate-Extra-" + key, value)));
        }
        if (!user.text("as").isEmpty()) {
            headers.add(Map.entry("Impersonate-User", user.text("as")));
        } else if (!headers.isEmpty()) {
            throw user.problem("as-uid, as-groups and as-user-extra need a user name in as");
        }
        // Another character would be sent as "?", and so name someone else.
        if (headers.stream().anyMatch(header -> header.getValue().chars().anyMatch(c -> c < ' ' || c > '~'))) {
            throw user.problem("only names in printable ASCII can be impersonated");
        }
        return List.copyOf(headers);
    }

    private static List<String> values(Entry user, JsonNode list, String what) {
        if (!list.isArray() && !list.isMissingNode() && !list.isNull()) {
            throw user.problem(what + " must be a list");
        }
        return Json.items(list, "").stream().map(value -> value.asString("")).toList();
    }
}
