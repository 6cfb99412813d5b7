package dev.lading.registry.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://api.a.test        | ''                 | true
            http://api.a.test         | ''                 | false
            https://127.0.0.2         | ''                 | false
            https://[::1]:6443        | ''                 | false
            https://api.a.test        | *                  | false
            https://api.a.test        | b.test, A.test     | false
            https://xa.test           | a.test             | true
            https://a.test            | .a.test            | true
            https://api.a.test        | *.a.test           | false
            https://a.test            | a.test:443         | false
            https://a.test:6443       | a.test:443         | true
            https://192.0.2.130       | 192.0.2.128/25     | false
            https://192.0.2.127       | 192.0.2.128/25     | true
            https://[2001:db8::1]     | 2001:db8::/32      | false
            https://[2001:db8::1]     | 2001:db8:0::1      | false
            """)
    void noProxyExemptsAsInKubectl(URI server, String noProxy, boolean proxied) {
        var environment = Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", noProxy);
        assertThat(Proxies.choose(server, environment).isPresent()).isEqualTo(proxied);
    }
}
