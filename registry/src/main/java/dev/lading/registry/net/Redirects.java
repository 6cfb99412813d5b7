package dev.lading.registry.net;

import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.Set;

/** Where a redirect leads, and what may go along. */
public final class Redirects {
    private static final int SEE_OTHER = 303;
    private static final Set<Integer> STATUSES = Set.of(301, 302, SEE_OTHER, 307, 308);

    private Redirects() {}

    /** The request that a reply asks for next. A login goes along only within its origin, so elsewhere a POST loses its form. */
    static Optional<HttpRequest> next(HttpRequest request, HttpResponse<?> response) {
        return response.headers()
                .firstValue("Location")
                .filter(_ -> STATUSES.contains(response.statusCode()))
                .map(request.uri()::resolve)
                .map(target -> {
                    boolean home = sameOrigin(request.uri(), target);
                    var next = HttpRequest.newBuilder(
                                    request, (header, _) -> home || !header.equalsIgnoreCase("Authorization"))
                            .uri(target);
                    boolean fetches = (response.statusCode() == SEE_OTHER
                                    && !request.method().equals("HEAD"))
                            || (!home
                                    && request.method().equals("POST")
                                    && request.bodyPublisher()
                                            .filter(body -> body.contentLength() != 0)
                                            .isPresent());
                    return (fetches ? next.GET() : next).build();
                });
    }

    public static boolean sameOrigin(URI one, URI other) {
        return one.getScheme().equalsIgnoreCase(other.getScheme())
                && one.getHost().equalsIgnoreCase(other.getHost())
                && port(one) == port(other);
    }

    /** Also when the URL leaves it to the scheme. */
    public static int port(URI url) {
        return url.getPort() > 0 ? url.getPort() : "https".equals(url.getScheme()) ? 443 : 80;
    }
}
