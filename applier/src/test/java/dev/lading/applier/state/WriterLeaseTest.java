package dev.lading.applier.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.connect.Connection;
import dev.lading.applier.fixtures.Bed;
import dev.lading.applier.fixtures.Terse;
import dev.lading.applier.fixtures.Yaml;
import dev.lading.applier.kube.Api;
import dev.lading.applier.kube.ApiException;
import dev.lading.sandbox.Sandbox;
import dev.lading.sandbox.SandboxOptions;
import dev.lading.sandbox.proxy.Fault;
import dev.lading.sandbox.proxy.FaultProxy;
import dev.lading.sandbox.proxy.Faults;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class WriterLeaseTest {
    private static final Duration LIMIT = Duration.ofMinutes(1);

    @AutoClose
    final Bed bed = new Bed();

    @AutoClose
    final FaultProxy proxy = FaultProxy.start(bed.sandbox, Faults.none());

    @AutoClose
    final Connection connection = Connection.open(ClusterAddress.of(proxy.kubeconfig()));

    final Api proxied = new Api(connection, LIMIT, _ -> {});
    final Api direct = bed.lading.cluster(bed.options().build()).api();
    final String path = "/apis/coordination.k8s.io/v1/namespaces/lading-system/leases/lading-" + bed.name;

    WriterLeaseTest() throws IOException {}

    @Test
    void aLiveHolderKeepsOthersOutUntilItHandsTheLeaseBack() {
        try (WriterLease _ = take(direct, 10, state()).orElseThrow()) {
            assertThat(state().awaitVacancy(direct, bed.name)).isEmpty();
        }
        assertThat(state().held()).isFalse();
    }

    @Test
    void aPlanMadeBeforeAnotherWritersRunCannotTakeTheLease() {
        LeaseState beforeTheFirst = state();
        take(direct, 10, beforeTheFirst).orElseThrow().close();
        LeaseState beforeTheSecond = state();
        take(direct, 10, beforeTheSecond).orElseThrow().close();

        assertThat(take(direct, 10, beforeTheFirst)).isEmpty();
        assertThat(take(direct, 10, beforeTheSecond)).isEmpty();
    }

    @Test
    void aHolderCountsOnNoLongerThanItsRivalsWait() {
        try (WriterLease _ = take(direct, 3600, state()).orElseThrow()) {
            assertThat(bed.api.get(path).at("/spec/leaseDurationSeconds").longValue())
                    .isEqualTo(state().duration().toSeconds());
        }
    }

    @Test
    @Tag("slow")
    void aNamespaceThatIsStuckInDeletionEndsTheRunAndIsNamed() {
        try (Sandbox own = Sandbox.start(
                        SandboxOptions.defaults().withControllerManager(false).withStandIn(false));
                Bed there = new Bed(own)) {
            own.kubectl("create", "namespace", Home.NAMESPACE).orThrow();
            own.kubectl("delete", "namespace", Home.NAMESPACE, "--wait=false").orThrow();

            assertThat(there.start(there.payload("1.0.0", "all.yaml", Yaml.ballast(1))))
                    .failsWithin(Duration.ofSeconds(30))
                    .withThrowableThat()
                    .withMessageContaining("the namespace lading-system, which holds Lading's state, is being deleted");
        }
    }

    @Test
    void aLostReplyIsNoRival() {
        take(direct, 10, state()).orElseThrow().close();
        proxy.use(Faults.atNth(1, request -> request.isWrite(), _ -> Fault.LOST_REPLY));

        assertThat(take(proxied, 10, state())).hasValueSatisfying(WriterLease::close);
        assertThat(proxy.injected()).containsKey(Fault.LOST_REPLY);
    }

    @Test
    void aHolderThatIsCutOffStopsBeforeItsSuccessorStartsAndLearnsOfItLater() {
        try (WriterLease first = take(proxied, 2, state()).orElseThrow()) {
            proxy.use(_ -> Fault.RESET);
            LeaseState vacant = await().atMost(LIMIT)
                    .until(() -> state().awaitVacancy(direct, bed.name), Optional::isPresent)
                    .orElseThrow();
            assertThatThrownBy(first::check).hasMessageContaining("could not be renewed");

            try (WriterLease _ = take(direct, 10, vacant).orElseThrow()) {
                proxy.use(Faults.none());
                assertThat(first.lost()).succeedsWithin(LIMIT).asString().contains("another writer took");
                assertThatThrownBy(first::check).isInstanceOf(WriterLease.LostException.class);
            }
        }
    }

    @Test
    void aDeletedLeaseIsPutBack() {
        try (WriterLease lease = take(direct, 10, state()).orElseThrow()) {
            bed.api.delete(path);

            await().atMost(LIMIT).until(() -> state().held());
            assertThat(lease.lost()).isNotDone();
        }
    }

    @Test
    void aLeaseThatLapsedAndThenWasDeletedIsLost() {
        try (WriterLease lease = take(proxied, 2, state()).orElseThrow()) {
            proxy.use(_ -> Fault.RESET);
            await().atMost(LIMIT)
                    .untilAsserted(() -> assertThatThrownBy(lease::check).isInstanceOf(ApiException.class));
            bed.api.delete(path);
            proxy.use(Faults.none());

            assertThat(lease.lost()).succeedsWithin(LIMIT).asString().contains("may have had");
        }
    }

    @Test
    void aDeadHoldersClockIsNotTrusted() {
        take(direct, 10, state()).orElseThrow().close();
        bed.api.patch(
                path,
                "test",
                Terse.json(
                        "{spec: {holderIdentity: 'dead', leaseDurationSeconds: 1, renewTime: '2999-01-01T00:00:00.000000Z'}}"));

        assertThat(state().awaitVacancy(direct, bed.name)).isPresent();
    }

    private LeaseState state() {
        return LeaseState.read(direct, bed.name);
    }

    private Optional<WriterLease> take(Api api, int seconds, LeaseState vacant) {
        return WriterLease.acquire(
                api, bed.options().leaseDuration(Duration.ofSeconds(seconds)).build(), LeaseState.Role.COMMAND, vacant);
    }
}
