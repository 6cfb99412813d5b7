package dev.lading.registry.remote;

import com.google.cloud.tools.jib.api.DescriptorDigest;
import com.google.cloud.tools.jib.api.RegistryAuthenticationFailedException;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.blob.Blobs;
import com.google.cloud.tools.jib.event.EventHandlers;
import com.google.cloud.tools.jib.http.ResponseException;
import com.google.cloud.tools.jib.image.json.OciManifestTemplate;
import com.google.cloud.tools.jib.registry.RegistryAliasGroup;
import com.google.cloud.tools.jib.registry.RegistryClient;
import dev.lading.payload.Json;
import dev.lading.registry.image.Digests;
import dev.lading.registry.image.ImageRef;
import dev.lading.registry.image.ReleaseImage;
import dev.lading.registry.net.Proxies;
import dev.lading.registry.net.Web;
import dev.lading.registry.remote.JibTransport.Document;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.security.DigestException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One repository of a registry, for one thread. Every IOException from here has a message fit to show. */
public final class Repository implements AutoCloseable {
    /** Long enough to unlock a keychain. */
    private static final Duration HELPER_PATIENCE = Duration.ofMinutes(2);

    private static final int MAX_PAGES = 50;
    private static final Pattern NEXT_PAGE = Pattern.compile("<[^>?]*(\\?[^>]*)>[^<]*rel=\"?next");

    private final ImageRef name;
    private final DockerConfig logins;
    private final Duration helperPatience;
    private final Web web;
    private final JibTransport transport;
    private RegistryClient client;
    private Login login = Login.none("");
    private boolean loggedIn;

    private interface Call<T> {
        T run() throws IOException, RegistryException, DigestException;
    }

    public Repository(
            ImageRef name,
            @Nullable Path authorities,
            @Nullable Path dockerConfig,
            Map<String, String> environment,
            Duration timeout)
            throws IOException {
        this.name = name;
        this.logins = DockerConfig.read(dockerConfig, environment);
        this.helperPatience = Collections.min(List.of(timeout, HELPER_PATIENCE));
        Predicate<URI> plainAllowed = url -> permitsPlain(name, url);
        this.web = new Web(authorities, environment, timeout, plainAllowed);
        this.transport = new JibTransport(web, plainAllowed);
        this.client = newClient();
    }

    /** Plain HTTP stays on this machine, and a remote registry cannot redirect to it. */
    static boolean permitsPlain(ImageRef image, URI url) {
        return Proxies.isLoopback(image.registry().replaceFirst(":\\d+$", "")) && Proxies.isLoopback(url.getHost());
    }

    /** The manifest of a tag or digest; empty if the registry has none. */
    public Optional<byte[]> manifest(String tagOrDigest) throws IOException {
        Optional<byte[]> manifest = document(tagOrDigest).map(Document::content);
        if (manifest.isPresent() && tagOrDigest.contains(":")) {
            Digests.expect(tagOrDigest, Digests.of(manifest.get()));
        }
        return manifest;
    }

    /** The descriptors of what refers to a manifest, from every page; none if the registry lacks the referrers API. */
    public List<JsonNode> referrers(String digest) throws IOException {
        List<JsonNode> found = new ArrayList<>();
        Optional<String> query = Optional.of("");
        for (int pages = 0; query.isPresent() && pages < MAX_PAGES; pages++) {
            // Jib has no call for this endpoint, which is a manifest list beside manifests/.
            Optional<Document> page = document("../referrers/" + digest + query.get());
            page.ifPresent(index -> found.addAll(Json.items(Json.MAPPER.readTree(index.content()), "/manifests")));
            query = page.flatMap(Repository::nextPage);
        }
        return found;
    }

    /** Only the link's query is used, so that the token goes nowhere else. */
    private static Optional<String> nextPage(Document page) {
        return NEXT_PAGE
                .matcher(String.join(",", page.headers().allValues("Link")))
                .results()
                .findFirst()
                .map(link -> link.group(1));
    }

    /** Jib fetches the manifest, but its verdict on the content is not used: it rejects fields newer than itself. */
    private Optional<Document> document(String reference) throws IOException {
        Optional<Document> document = call(false, () -> {
            try {
                client.pullManifest(reference);
            } catch (IOException | RegistryException | RuntimeException e) {
                boolean answered = transport.lastDocument().isPresent() || Refusals.isAbsence(e);
                if (!answered || e instanceof RegistryAuthenticationFailedException) {
                    throw e;
                }
            }
            return transport.lastDocument();
        });
        if (!document.map(Repository::isManifest).orElse(true)) {
            throw new IOException(Refusals.NOT_A_REGISTRY);
        }
        return document;
    }

    private static boolean isManifest(Document document) {
        try {
            JsonNode root = Json.MAPPER.readTree(document.content());
            return root.has("layers") || root.has("manifests") || root.has("fsLayers");
        } catch (JacksonException _) {
            return false;
        }
    }

    /** Writes a blob out. It is checked against its digest at the end, so use none of it before this returns. */
    public void download(String digest, long size, OutputStream target) throws IOException {
        transport.streaming(true);
        try {
            call(false, () -> {
                var bounded = new ProxyOutputStream(target) {
                    private long received;

                    @Override
                    protected void beforeWrite(int length) throws IOException {
                        received += length;
                        if (received > size) {
                            throw new JibTransport.Failure(digest + " is longer than its manifest says");
                        }
                    }

                    @Override
                    public void close() {}
                };
                client.pullBlob(DescriptorDigest.fromDigest(digest), _ -> {}, _ -> {})
                        .writeTo(bounded);
                return digest;
            });
        } finally {
            transport.streaming(false);
        }
    }

    /** Uploads what the registry lacks, sets the tag, and returns the manifest's digest. */
    public String push(ReleaseImage image) throws IOException {
        return call(true, () -> {
            var manifest = new OciManifestTemplate();
            manifest.setContainerConfiguration(image.config().length, upload(image.config()));
            manifest.addLayer(image.layer().length, upload(image.layer()));
            return client.pushManifest(manifest, name.tag()).toString();
        });
    }

    private DescriptorDigest upload(byte[] content) throws IOException, RegistryException, DigestException {
        DescriptorDigest digest = DescriptorDigest.fromDigest(Digests.of(content));
        if (client.checkBlob(digest).isEmpty()) {
            client.pushBlob(digest, Blobs.from(out -> out.write(content), true), null, _ -> {});
        }
        return digest;
    }

    /** Goes without a login until the registry asks for one. */
    private <T> T call(boolean writes, Call<T> call) throws IOException {
        try {
            try {
                return call.run();
            } catch (IOException | RegistryException e) {
                Optional<ResponseException> refusal =
                        Refusals.response(e).filter(response -> Refusals.wantsLogin(response.getStatusCode()));
                if (loggedIn || refusal.isEmpty()) {
                    throw e;
                }
                logIn(writes, refusal.get().getHeaders().getAuthenticate());
                return call.run();
            }
        } catch (IOException | RegistryException | DigestException | RuntimeException e) {
            // Jib meets some odd replies with an unchecked exception.
            throw new IOException(Refusals.explain(e, login));
        }
    }

    private void logIn(boolean writes, @Nullable String challenge) throws IOException, RegistryException {
        loggedIn = true;
        login = logins.login(name, helperPatience);
        client = newClient();
        if (!writes && challenge != null) {
            client.authPullByWwwAuthenticate(challenge);
        } else if (!(writes ? client.doPushBearerAuth() : client.doPullBearerAuth())
                && login.credential()
                        .filter(credential -> !credential.isOAuth2RefreshToken())
                        .isPresent()) {
            client.configureBasicAuth();
        }
    }

    private RegistryClient newClient() {
        String host = RegistryAliasGroup.getHost(name.registry());
        boolean official =
                host.equals("registry-1.docker.io") && !name.repository().contains("/");
        return RegistryClient.factory(
                        EventHandlers.NONE, host, (official ? "library/" : "") + name.repository(), transport.client())
                .setCredential(login.credential().orElse(null))
                .newRegistryClient();
    }

    @Override
    public void close() {
        web.close();
    }
}
