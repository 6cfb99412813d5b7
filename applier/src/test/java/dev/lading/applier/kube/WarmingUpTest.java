package dev.lading.applier.kube;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lading.applier.connect.ClusterAddress;
import dev.lading.applier.connect.Connection;
import dev.lading.applier.fixtures.Bed;
import dev.lading.payload.ObjectId;
import dev.lading.sandbox.proxy.FaultProxy;
import dev.lading.sandbox.proxy.Faults;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WarmingUpTest {
    @AutoClose
    final Bed bed = new Bed();

    @Test
    void anAbsentObjectIsToldFromAKindThatIsNotServed() {
        Api api = bed.lading.cluster(bed.options().build()).api();
        Predicate<String> lacksObject =
                path -> catchThrowableOfType(ApiException.class, () -> api.send(Request.get(path)))
                        .lacksObject();

        assertThat(lacksObject)
                .accepts(bed.path("v1", "configmaps", "absent"))
                .rejects(bed.path("unserved.example.com/v1", "widgets", "absent"));
    }

    @Test
    void aRefusalIsFinalUnlessTheConnectionHasJustBroken() throws IOException {
        bed.kubectl("", "create", "serviceaccount", "powerless");
        ObjectId id = Resource.CONFIG_MAPS.id(bed.name, "settings");
        Request create = Resource.CONFIG_MAPS.create(id, Resource.CONFIG_MAPS.blank(id));
        try (FaultProxy proxy = FaultProxy.start(bed.sandbox, Faults.none());
                Connection connection = Connection.open(ClusterAddress.of(
                        bed.sandbox.writeKubeconfig(proxy.url(), bed.sandbox.tokenFor(bed.name, "powerless"))))) {
            Api api = new Api(connection, Duration.ZERO, _ -> {});
            Supplier<Fault> outcome = () -> catchThrowableOfType(ApiException.class, () -> api.send(create))
                    .fault();

            assertThat(outcome.get()).isEqualTo(Fault.FORBIDDEN);
            proxy.use(_ -> dev.lading.sandbox.proxy.Fault.RESET);
            assertThat(outcome.get()).isEqualTo(Fault.CONNECTION);
            proxy.use(Faults.none());
            assertThat(outcome.get()).isEqualTo(Fault.SERVER);
        }
    }
}
