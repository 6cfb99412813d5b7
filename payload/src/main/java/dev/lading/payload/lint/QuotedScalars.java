package dev.lading.payload.lint;

import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.Scopes;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * A quoted number or boolean in a built-in kind, as a template often leaves it. It goes by a field's name, since
 * Kubernetes gives nearly every name one type throughout; a test holds these lists to a server's schemas.
 */
final class QuotedScalars implements Rule {
    private static final Set<String> NUMBERS = names("""
            activeDeadlineSeconds averageUtilization backoffLimit backoffLimitPerIndex borrowingLimitPercent completions
            containerPort defaultMode endPort expirationSeconds failedJobsHistoryLimit failureThreshold fsGroup
            groupPriorityMinimum handSize healthCheckNodePort hostPort initialDelaySeconds leaseDurationSeconds
            lendablePercent matchingPrecedence maxFailedIndexes maxReplicas maxSkew minDomains minReadySeconds
            minReplicas nodePort nominalConcurrencyShares parallelism periodSeconds progressDeadlineSeconds
            queueLengthLimit queues replicas revisionHistoryLimit runAsGroup runAsUser stabilizationWindowSeconds
            startingDeadlineSeconds successThreshold successfulJobsHistoryLimit supplementalGroups
            targetCPUUtilizationPercentage terminationGracePeriodSeconds timeoutSeconds tolerationSeconds
            ttlSecondsAfterFinished versionPriority""");
    /** These may hold a name or a percentage, or are words that a later API may use for text. Bare digits are neither. */
    private static final Set<String> NUMBERS_OR_TEXT =
            names("port targetPort maxSurge maxUnavailable minAvailable mode number partition priority weight");

    private static final Set<String> BOOLEANS = names("""
            allocateLoadBalancerNodePorts allowPrivilegeEscalation allowVolumeExpansion attachRequired
            automountServiceAccountToken deprecated enableServiceLinks globalDefault hostIPC hostNetwork hostPID
            hostProcess hostUsers immutable insecureSkipTLSVerify manualSelector optional paused podInfoOnMount
            preserveUnknownFields privileged publishNotReadyAddresses readOnly readOnlyRootFilesystem requiresRepublish
            runAsNonRoot seLinuxMount served setHostnameAsFQDN shareProcessNamespace stdin stdinOnce storage
            storageCapacity suspend tty""");
    /** Below these the author chooses the keys, or nothing is applied. */
    private static final Set<String> UNTYPED = names("""
            attributes binaryData capacity counters data default defaultRequest deprecatedTopology extra hard limits
            matchLabels max maxLimitRequestRatio metadata min nodeSelector openAPIV3Schema options overhead parameters
            requests selector status stringData volumeAttributes""");

    private static final Pattern DIGITS = Pattern.compile("-?\\d+");

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        if (!Scopes.builtInKinds().contains(manifest.id().groupKind())) {
            return;
        }
        Field root = Field.root(manifest);
        checkFields(root, manifest, report);
        if (manifest.id().is(Kinds.PRIORITY_CLASS) && root.node().path("value").isString()) {
            refuseNumber(root.get("value"), report);
        }
    }

    private static void checkFields(Field object, Manifest manifest, Report report) {
        for (Map.Entry<String, JsonNode> field : object.node().properties()) {
            String name = field.getKey();
            JsonNode value = field.getValue();
            if (value.isString()) {
                checkText(object, name, manifest, report);
            } else if (value.isContainer() && !UNTYPED.contains(name)) {
                checkFields(object.get(name), manifest, report);
                for (Field item : object.items(name)) {
                    checkFields(item, manifest, report);
                    if (item.node().isString() && NUMBERS.contains(name)) {
                        refuseNumber(item, report);
                    }
                }
            }
        }
    }

    private static void checkText(Field object, String name, Manifest manifest, Report report) {
        if (BOOLEANS.contains(name)) {
            report.error(
                    "not-a-boolean",
                    object.get(name).path(),
                    "is read as a string but must be true or false",
                    "Remove the quotes");
        } else if (NUMBERS.contains(name)
                || (name.equals("port") && manifest.id().is(Kinds.SERVICE))
                || (NUMBERS_OR_TEXT.contains(name)
                        && DIGITS.matcher(object.text(name)).matches())) {
            refuseNumber(object.get(name), report);
        }
    }

    private static void refuseNumber(Field number, Report report) {
        report.error("not-a-number", number.path(), "is read as a string but must be a number", "Remove the quotes");
    }

    private static Set<String> names(String text) {
        return Set.of(text.split("\\s"));
    }
}
