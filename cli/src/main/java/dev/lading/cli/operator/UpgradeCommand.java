package dev.lading.cli.operator;

import dev.lading.applier.options.Check;
import dev.lading.applier.status.ClusterVersion;
import dev.lading.applier.updates.Follow;
import dev.lading.applier.updates.Requests;
import dev.lading.cli.exit.CommandException;
import dev.lading.cli.exit.Exit;
import dev.lading.cli.flags.OutputFlag;
import dev.lading.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "upgrade",
        header = "List the versions on offer, or ask the operator for one.",
        description = {
            "The operator walks the shortest recommended path, each step healthy before the next.",
            "This command returns once the request is stored. `lading status` shows how it goes."
        },
        footer = {
            "",
            "Examples:",
            "  lading upgrade --upstream https://HOST/graph.json --channel stable",
            "  lading upgrade --to 1.4.0",
            "  lading upgrade --follow manual"
        })
public final class UpgradeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--to", paramLabel = "VERSION", description = "Go to this version, and stay there.")
    private @Nullable String to;

    @Option(names = "--to-latest", description = "Go to the newest recommended version, and stay there.")
    private boolean toLatest;

    @Option(names = "--to-image", paramLabel = "REF", description = "Go to this image. A tag is looked up once.")
    private @Nullable String toImage;

    @Option(names = "--clear", description = "Withdraw the request. A step that has begun is still finished.")
    private boolean clear;

    @Option(
            names = "--follow",
            paramLabel = "MODE",
            description = "Move along the channel: automatic, manual (each step awaits `lading approve`) or off.")
    private @Nullable String follow;

    @Option(names = "--channel", paramLabel = "NAME", description = "Set the channel.")
    private @Nullable String channel;

    @Option(names = "--upstream", paramLabel = "URL", description = "Set where the operator reads the update graph.")
    private @Nullable String upstream;

    @Option(names = "--allow-not-recommended", description = "Let --to take a step that has known risks.")
    private boolean allowNotRecommended;

    @Option(
            names = "--waive",
            paramLabel = "CHECK",
            split = ",",
            description = "Excuse this target, and no other, from a check, such as signature or downgrade.")
    private List<String> waivers = new ArrayList<>();

    @Mixin
    private RequestFlags target;

    @Mixin
    private OutputFlag output;

    UpgradeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        boolean moves = to != null || toLatest || toImage != null;
        long actions = Stream.of(to != null, toLatest, toImage != null, clear, follow != null)
                .filter(given -> given)
                .count();
        require(actions <= 1, "give only one of --to, --to-latest, --to-image, --clear and --follow");
        require(moves || waivers.isEmpty(), "--waive needs --to, --to-latest or --to-image");
        require(to != null || !allowNotRecommended, "--allow-not-recommended needs --to");
        require(to == null || to.matches("\\S+"), "--to needs a version");
        require(
                !moves || (channel == null && upstream == null),
                "set the channel first, and ask for a version once `lading upgrade` lists it");
        Optional<Follow> mode = Optional.ofNullable(follow).flatMap(Follow::named);
        require(follow == null || mode.isPresent(), "--follow must be automatic, manual or off");
        Set<Check> checks = CommandException.checkingUsage(
                () -> waivers.stream().map(Check::named).collect(Collectors.toSet()));
        return target.with(requests -> {
            boolean subscribes = channel != null || upstream != null;
            ClusterVersion before = subscribes ? requests.subscribe(upstream, channel) : requests.read();
            ClusterVersion after = actions == 0 ? before : ask(requests.waiving(checks), mode);
            if (output.json()) {
                terminal.printJson(UpdateReport.json(after));
            } else if (actions == 0 && !subscribes) {
                terminal.print(UpdateReport.lines(after));
            } else {
                terminal.print(UpdateReport.confirmation(after, subscribes, actions > 0));
            }
            target.warnUnlessOperated(requests);
        });
    }

    private ClusterVersion ask(Requests requests, Optional<Follow> mode) {
        String image = toImage;
        if (to != null) {
            return requests.to(to, allowNotRecommended);
        } else if (toLatest) {
            return requests.toLatest();
        } else if (image != null) {
            return CommandException.checkingUsage(() -> requests.toImage(image));
        }
        return mode.map(requests::follow).orElseGet(requests::clear);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new CommandException(Exit.USAGE, rule);
        }
    }
}
