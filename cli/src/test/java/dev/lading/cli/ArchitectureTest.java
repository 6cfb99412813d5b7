package dev.lading.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.lading.applier.connect.Connection;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.Cluster;
import org.junit.jupiter.api.Test;

/** Which package may use which, across all modules. */
class ArchitectureTest {
    private static final JavaClasses LADING = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.lading");

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("payload")
                .definedBy("dev.lading.payload..")
                .layer("task-graph")
                .definedBy("dev.lading.taskgraph..")
                .layer("registry")
                .definedBy("dev.lading.registry..")
                .layer("applier")
                .definedBy("dev.lading.applier..")
                .layer("sandbox")
                .definedBy("dev.lading.sandbox..")
                .layer("cli")
                .definedBy("dev.lading.cli..")
                .whereLayer("payload")
                .mayNotAccessAnyLayer()
                .whereLayer("task-graph")
                .mayNotAccessAnyLayer()
                .whereLayer("sandbox")
                .mayNotAccessAnyLayer()
                .whereLayer("registry")
                .mayOnlyAccessLayers("payload")
                .whereLayer("applier")
                .mayOnlyAccessLayers("payload", "task-graph", "registry")
                .check(LADING);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.lading.(**)").should().beFreeOfCycles().check(LADING);
    }

    @Test
    void onlyTheSandboxKnowsFabric8() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.lading.sandbox..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.fabric8..")
                .check(LADING);
    }

    @Test
    void pureRulesMakeNoRequests() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..applier.health",
                        "..applier.fields",
                        "..applier.status",
                        "..applier.order",
                        "..applier.desired")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Api.class, Cluster.class, Connection.class)
                .check(LADING);
    }

    @Test
    void commandsWriteNoObjectThemselves() {
        noClasses()
                .that()
                .resideInAPackage("dev.lading.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..applier.write")
                .check(LADING);
    }
}
