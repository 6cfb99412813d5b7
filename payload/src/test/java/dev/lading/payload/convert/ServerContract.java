package dev.lading.payload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.payload.Json;
import dev.lading.payload.KubeVersion;
import dev.lading.payload.Manifest;
import dev.lading.payload.convert.ApiServer.Reply;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What holds on both the oldest and the newest server that Lading supports. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ServerContract {
    @AutoClose
    final ApiServer server;

    private final KubeVersion version;

    ServerContract(String version) {
        this.server = new ApiServer(version);
        this.version = KubeVersion.parse(version);
    }

    @Test
    void acceptsEveryOldVersionOnceConverted() {
        assertThat(Fixtures.oldVersions()).allSatisfy(manifest -> {
            Manifest converted = Converter.convert(manifest, server).manifest();
            assertThat(server.serves(converted.apiVersion(), converted.id().kind()))
                    .isTrue();
            server.tryApply(converted.tree()).accepted();
        });
    }

    @Test
    void servesWhatTheOfflineTableSays() {
        List<String> kinds = new ArrayList<>(List.of(
                "PodSecurityPolicy",
                "EndpointSlice",
                "CertificateSigningRequest",
                "ValidatingAdmissionPolicy",
                "CSINode",
                "VolumeAttachment"));
        Fixtures.oldVersions().forEach(manifest -> kinds.add(manifest.id().kind()));

        assertThat(kinds).allSatisfy(kind -> {
            assertThat(ApiHistory.of(kind))
                    .isNotEmpty()
                    .allMatch(
                            api -> ServedApis.of(version).serves(api.name(), kind) == server.serves(api.name(), kind));
        });
    }

    @Test
    void acceptsAnObjectOnceTheFieldsItNamesAreDropped() {
        String deployment = """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: web, labels: {stray: kept} %1$s}
                spec:
                  selector: {matchLabels: {app: web}}
                  template:
                    metadata: {labels: {app: web}}
                    spec:
                      tolerations: [{operator: Exists}, {key: a, operator: Exists %1$s}]
                      containers:
                        - name: web
                          image: web:1
                          env: [{name: a.b, value: x %1$s}]
                          volumeMounts: [{name: data, mountPath: '/a "b",c].d' %1$s}]
                          ports: [{containerPort: 53 %1$s}, {containerPort: 53, protocol: UDP %1$s}]
                        - {name: side, image: side:1 %1$s}
                      volumes: [{name: data, emptyDir: {} %1$s}]
                """;
        Manifest manifest = Fixtures.manifest(deployment.formatted(", stray: 1, example.com/other: {a: 1}"));
        List<String> fields = new ArrayList<>();

        for (Reply reply = server.tryApply(manifest.tree()); !reply.ok(); reply = server.tryApply(manifest.tree())) {
            var dropped = UnknownFields.drop(manifest, reply.message());
            assertThat(dropped).as(reply.message()).isPresent();
            manifest = dropped.get().manifest();
            fields.addAll(dropped.get().fields());
        }

        assertThat(manifest.tree()).isEqualTo(Fixtures.tree(deployment.formatted("")));
        assertThat(fields).contains("metadata.stray", "spec.template.spec.containers[name=\"side\"].example.com/other");
    }

    @Test
    void dropsNothingForAnotherKindOfRefusal() {
        Manifest manifest = Fixtures.manifest("v1", "ConfigMap", "data: {a: [1]}");
        Reply reply = server.tryApply(manifest.tree());

        assertThat(Json.text(reply.body(), "/message")).contains(".data.a");
        assertThat(UnknownFields.drop(manifest, reply.message())).isEmpty();
    }
}
