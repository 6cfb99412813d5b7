package dev.lading.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.cli.fixtures.Cli;
import dev.lading.payload.Json;
import dev.lading.payload.ObjectId;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OfflineCommandsTest {
    private static final String MISTAKES = """
            {apiVersion: v1, kind: ConfigMap, metadata: {name: twice}}
            ---
            {apiVersion: v1, kind: ConfigMap, metadata: {name: twice}}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: web}
            spec: {containers: [{name: web, image: web, volumeMounts: [{name: gone, mountPath: /a}]}]}
            """;
    private static final String ODD_NAME = """
            {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "a\\"]-->b<i>\\u202e"}}
            """;

    private static final String ODD_DATA = """
            {apiVersion: v1, kind: ConfigMap, metadata: {name: odd}, data: {a: "\\e[2J\\x9b"}}
            """;

    @Test
    void validateListsEveryErrorWithItsPlace() {
        assertThat(Cli.offline().reading(MISTAKES).run("validate", "-").exits(2).out())
                .contains(
                        "<stdin>:3",
                        "<stdin>:8: spec.containers[0].volumeMounts[0].name",
                        "gone",
                        "Not valid: 2 errors");

        JsonNode report = Cli.offline()
                .reading(MISTAKES)
                .run("validate", "-", "-o", "json")
                .exits(2)
                .json();
        assertThat(report.path("valid").booleanValue()).isFalse();
        assertThat(Json.items(report, "/findings"))
                .extracting(finding -> finding.path("line") + " in " + finding.path("objectLine"))
                .containsExactlyInAnyOrder("3 in 3", "8 in 5");
    }

    @Test
    void aWarningIsAtItsFieldUnlessAConversionMadeTheField() {
        String old = """
                apiVersion: admissionregistration.k8s.io/v1beta1
                kind: ValidatingWebhookConfiguration
                metadata: {name: old}
                webhooks:
                - name: old.example.com
                  clientConfig:
                    service: {namespace: app, name: gone}
                """;
        String[] warnings = {"<stdin>:1: webhooks[0].sideEffects", "<stdin>:7: webhooks[0].clientConfig.service"};

        assertThat(Cli.offline().reading(old).run("validate", "-").exits(0).out())
                .contains(warnings);
        assertThat(Cli.offline().reading(old).run("render", "-").exits(0).err()).contains(warnings);
    }

    @Test
    void colourNeedsATerminalAndNoObjection() {
        String[] args = {"validate", Cli.sample("1.0.0")};

        assertThat(Cli.offline().inWindow(80, 24).run(args).out()).contains("\033[32mValid");
        assertThat(Cli.offline()
                        .inWindow(80, 24)
                        .with("NO_COLOR", "1")
                        .run(args)
                        .out())
                .isEqualTo(Cli.offline().run(args).exits(0).out())
                .isEqualTo("Valid: 1.0.0, 33 objects, 0 warnings\n");
    }

    @Test
    void renderConvertsOnlyForAServerThatNeedsIt() {
        assertThat(Cli.offline().run("render", Cli.sample("1.0.0")).exits(0).out())
                .contains("# converted from apiextensions.k8s.io/v1beta1");
        assertThat(Cli.offline()
                        .run("render", Cli.sample("1.0.0"), "--kube-version", "1.21")
                        .exits(0)
                        .out())
                .contains("apiVersion: apiextensions.k8s.io/v1beta1")
                .doesNotContain("# converted");
    }

    @Test
    void renderedYamlReadsBackAsTheRenderedList() {
        JsonNode list = Cli.offline()
                .run("render", Cli.sample("1.0.0"), "-o", "json")
                .exits(0)
                .json();
        String yaml = Cli.offline().run("render", Cli.sample("1.0.0")).out();

        assertThat(Json.text(list, "/kind")).isEqualTo("List");
        assertThat(Json.items(
                        Cli.offline()
                                .reading(yaml)
                                .run("render", "-", "-o", "json")
                                .exits(0)
                                .json(),
                        "/items"))
                .hasSize(33)
                .extracting(ObjectId::of)
                .isEqualTo(Json.items(list, "/items").stream().map(ObjectId::of).toList());
    }

    @Test
    void exclusionsAreExplainedEvenWhenNothingIsLeft() {
        String preview = """
                apiVersion: v1
                kind: ConfigMap
                metadata: {name: new, annotations: {release.openshift.io/feature-set: TechPreviewNoUpgrade}}
                """;

        assertThat(Cli.offline()
                        .reading(preview)
                        .run("render", "-", "--excluded")
                        .exits(0)
                        .out())
                .contains("<stdin>:1: ConfigMap new: ", "TechPreviewNoUpgrade");
        assertThat(Cli.offline()
                        .reading(preview)
                        .run("render", "-", "--feature-set", "TechPreviewNoUpgrade")
                        .exits(0)
                        .out())
                .contains("name: new");
    }

    @Test
    void theGraphGivesEachEdgesReason() {
        assertThat(Cli.offline().run("graph", Cli.sample("1.0.0")).exits(0).out())
                .startsWith("flowchart TD")
                .contains("-->|\"run level\"|");
        assertThat(Cli.offline()
                        .run("graph", Cli.sample("1.0.0"), "-o", "dot")
                        .exits(0)
                        .out())
                .startsWith("digraph")
                .contains("[label=\"run level\"]");
    }

    @Test
    void namesStayText() {
        assertThat(Cli.offline().reading(ODD_NAME).run("graph", "-").exits(0).out())
                .contains("a#34;#93;--#62;b#60;i#62;#92;u202e");
        assertThat(Cli.offline()
                        .reading(ODD_NAME)
                        .run("graph", "-", "-o", "dot")
                        .exits(0)
                        .out())
                .contains("a&#34;&#93;--&#62;b");
        assertThat(Cli.offline().reading(ODD_DATA).run("render", "-").exits(0).out())
                .contains("\\u001b[2J\\u009b");
        assertThat(Cli.offline()
                        .reading(ODD_DATA)
                        .run("render", "-", "-o", "json")
                        .exits(0)
                        .out())
                .containsIgnoringCase("\\u001b[2J\\u009b");
    }

    @Test
    void theParseCacheIsWhereTheEnvironmentSays(@TempDir Path folder) {
        String[] args = {"validate", Cli.sample("1.0.0")};
        Cli.offline().with("XDG_CACHE_HOME", folder.toString()).run(args).exits(0);
        assertThat(folder).isEmptyDirectory();

        Cli.offline()
                .with("LADING_NO_PARSE_CACHE", "")
                .with("XDG_CACHE_HOME", folder.toString())
                .run(args)
                .exits(0);
        Cli.offline()
                .with("LADING_NO_PARSE_CACHE", "")
                .with("LADING_CACHE_DIR", folder + "/own")
                .run(args)
                .exits(0);
        assertThat(folder.resolve("lading/parsed")).isDirectory();
        assertThat(folder.resolve("own/parsed")).isDirectory();
    }
}
