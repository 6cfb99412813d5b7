package dev.lading.applier.preflight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lading.applier.plan.Problem;
import dev.lading.payload.SemVer;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionRulesTest {
    @ParameterizedTest
    @CsvSource({
        "1.2.3, 1.2.3, '', ''",
        "1.2.3, 1.3.0, '', ''",
        "1.2.3, 2.0.1, '', ''",
        "1.2.3, 1.2.2, '', downgrade",
        "1.2.3, 1.2.3-rc.1, '', downgrade",
        "1.2.3, 1.4.0, '', skipped-minor",
        "1.2.3, 2.1.0, '', skipped-minor",
        "1.2.3, 3.0.0, '', skipped-minor",
        "1.2.3, 1.4.0, 1.2.3, ''",
        "1.2.3, 1.3.0, 1.2.4, upgrade-path",
        "1.2.3, 1.2.3, 1.2.2, ''",
        "1.2.3, 1.5.0, 1.4.0, skipped-minor upgrade-path"
    })
    void aStepBreaksTheseRules(String from, String to, String previous, String broken) {
        VersionRules.Step step = new VersionRules.Step(
                SemVer.parse(from).orElseThrow(), SemVer.parse(to).orElseThrow());

        List<Problem> problems = VersionRules.check(step, previous.isEmpty() ? List.of() : List.of(previous));

        assertThat(problems.stream().map(problem -> problem.check().toString()).collect(Collectors.joining(" ")))
                .isEqualTo(broken);
    }
}
