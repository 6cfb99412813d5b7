package dev.lading.registry.net;

import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** Words for failures that the JDK reports with no message, or with one meant for its own authors. */
public final class NetworkFailures {
    private NetworkFailures() {}

    /** A clause such as "the connection was refused", to follow the server's name. */
    public static String explain(Throwable failure) {
        List<Throwable> causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
        String detail = causes.reversed().stream()
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("the connection was closed");
        if (has(causes, UnresolvedAddressException.class) || has(causes, UnknownHostException.class)) {
            return "the host name does not resolve";
        } else if (has(causes, HttpConnectTimeoutException.class)) {
            return "connecting timed out";
        } else if (has(causes, HttpTimeoutException.class) || has(causes, SocketTimeoutException.class)) {
            return "the server did not answer in time";
        } else if (has(causes, ConnectException.class)) {
            return "the connection was refused";
        } else if (has(causes, CertificateExpiredException.class)
                || has(causes, CertificateNotYetValidException.class)) {
            return "the server's certificate has expired or is not valid yet (" + detail + ")";
        } else if (has(causes, CertPathBuilderException.class) || has(causes, CertPathValidatorException.class)) {
            return "the server's certificate is not signed by a trusted authority";
        } else if (has(causes, CertificateException.class)) {
            return "the server's certificate was not accepted: " + detail;
        }
        return has(causes, SSLException.class) ? "TLS failed: " + detail : detail;
    }

    private static boolean has(List<Throwable> causes, Class<? extends Throwable> type) {
        return causes.stream().anyMatch(type::isInstance);
    }
}
