package dev.lading.applier.connect;

import dev.lading.payload.Json;
import dev.lading.payload.PayloadException;
import dev.lading.payload.decode.Section;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The context that an address selects, by kubectl's rules: of several files, the first to set a name wins. */
record Kubeconfig(String context, String namespace, Entry cluster, Entry user) {
    static final String SERVICE_ACCOUNT_VARIABLE = "LADING_SERVICE_ACCOUNT_DIR";

    private record Document(Path file, JsonNode root) {}

    static Kubeconfig load(ClusterAddress address) {
        List<Path> candidates = candidates(address);
        List<Document> documents = new ArrayList<>();
        for (Path file : candidates) {
            if (address.kubeconfig() != null || Files.exists(file)) {
                documents.add(read(file));
            }
        }
        String asked = Objects.requireNonNullElse(address.context(), "");
        if (documents.isEmpty()) {
            // A KUBECONFIG with a typo in it must not fall through to the Pod's own cluster.
            boolean mayUsePod =
                    asked.isEmpty() && variable(address, "KUBECONFIG").isEmpty();
            if (mayUsePod && !variable(address, "KUBERNETES_SERVICE_HOST").isEmpty()) {
                return inCluster(address);
            }
            throw new ConnectionException(
                    "no kubeconfig found at " + list(candidates) + "; pass --kubeconfig or set KUBECONFIG");
        }
        return select(documents, asked);
    }

    private static Kubeconfig select(List<Document> documents, String asked) {
        String name = !asked.isEmpty()
                ? asked
                : documents.stream()
                        .map(document -> new Entry("kubeconfig", document.root, document.file).text("current-context"))
                        .filter(current -> !current.isEmpty())
                        .findFirst()
                        .orElseThrow(() -> new ConnectionException(
                                "no current-context is set in " + files(documents) + "; pass --context"));
        Entry context = find(documents, "context", name);
        Entry user = context.text("user").isEmpty()
                ? new Entry("the anonymous user", Json.object(), context.file())
                : find(documents, "user", context.text("user"));
        Entry cluster = find(documents, "cluster", context.text("cluster"));
        return new Kubeconfig(name, orDefault(context.text("namespace")), cluster, user);
    }

    private static List<Path> candidates(ClusterAddress address) {
        if (address.kubeconfig() != null) {
            return List.of(address.kubeconfig());
        }
        String listed = variable(address, "KUBECONFIG");
        if (listed.isEmpty()) {
            String home = address.environment().getOrDefault("HOME", System.getProperty("user.home"));
            return List.of(Path.of(home, ".kube", "config"));
        }
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(listed)
                .filter(file -> !file.isEmpty())
                .map(Path::of)
                .toList();
    }

    private static Document read(Path file) {
        try {
            List<JsonNode> roots = new ArrayList<>();
            for (Section section : Section.of(file.toString(), Files.readAllBytes(file))) {
                section.decode(document -> roots.add(document.root()));
            }
            JsonNode root =
                    roots.stream().filter(found -> !found.isNull()).findFirst().orElseGet(Json::object);
            if (root.isObject()) {
                return new Document(file, root);
            }
            throw new ConnectionException(file + " is not a kubeconfig");
        } catch (NoSuchFileException _) {
            throw new ConnectionException("kubeconfig " + file + " does not exist");
        } catch (IOException _) {
            throw new ConnectionException("kubeconfig " + file + " cannot be read");
        } catch (PayloadException e) {
            throw new ConnectionException("kubeconfig " + file + " is not valid YAML near line "
                    + e.findings().getFirst().place().line());
        }
    }

    private static Entry find(List<Document> documents, String kind, String name) {
        Map<String, Entry> entries = new TreeMap<>();
        for (Document document : documents) {
            for (JsonNode item : Json.items(document.root, "/" + kind + "s")) {
                String itemName = new Entry(kind, item, document.file).text("name");
                entries.putIfAbsent(
                        itemName, new Entry(kind + " \"" + itemName + "\"", item.path(kind), document.file));
            }
        }
        Entry entry = entries.get(name);
        if (entry == null) {
            throw new ConnectionException("%s \"%s\" is not in %s, which has %s"
                    .formatted(
                            kind,
                            name,
                            files(documents),
                            entries.isEmpty() ? "none" : String.join(", ", entries.keySet())));
        }
        return entry;
    }

    private static Kubeconfig inCluster(ClusterAddress address) {
        Path folder = Path.of(address.environment()
                .getOrDefault(SERVICE_ACCOUNT_VARIABLE, "/var/run/secrets/kubernetes.io/serviceaccount"));
        String host = variable(address, "KUBERNETES_SERVICE_HOST");
        String port = address.environment().getOrDefault("KUBERNETES_SERVICE_PORT", "443");
        ObjectNode fields = Json.object()
                .put("server", "https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port)
                .put(
                        "certificate-authority",
                        folder.resolve("ca.crt").toAbsolutePath().toString())
                .put("tokenFile", folder.resolve("token").toAbsolutePath().toString());
        Entry account = new Entry("the Pod's ServiceAccount", fields, folder);
        try {
            String namespace = Files.readString(folder.resolve("namespace")).strip();
            return new Kubeconfig("in-cluster", orDefault(namespace), account, account);
        } catch (IOException _) {
            throw new ConnectionException("there is no kubeconfig, and no ServiceAccount is mounted at " + folder);
        }
    }

    private static String variable(ClusterAddress address, String name) {
        return address.environment().getOrDefault(name, "");
    }

    private static String orDefault(String namespace) {
        return namespace.isEmpty() ? "default" : namespace;
    }

    private static String files(List<Document> documents) {
        return list(documents.stream().map(Document::file).toList());
    }

    private static String list(List<Path> files) {
        return files.stream().map(Path::toString).collect(Collectors.joining(" or "));
    }
}
