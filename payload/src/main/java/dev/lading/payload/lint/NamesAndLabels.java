package dev.lading.payload.lint;

import dev.lading.payload.GroupKind;
import dev.lading.payload.Kinds;
import dev.lading.payload.Manifest;
import dev.lading.payload.ObjectId;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A name, label or annotation key that the API server refuses. */
final class NamesAndLabels implements Rule {
    private static final String WORD = "[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
    private static final Pattern VALUE = Pattern.compile("(?:" + WORD + ")?");
    private static final Pattern KEY = Pattern.compile("(?:[-A-Za-z0-9.]{1,253}/)?" + WORD);
    private static final Pattern DNS_LABEL = Pattern.compile("[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?");
    private static final Pattern DNS_NAME = Pattern.compile("[a-z0-9](?:[-a-z0-9.]{0,251}[a-z0-9])?");
    private static final Set<GroupKind> NAMED_BY_DNS =
            Set.of(Kinds.CONFIG_MAP, Kinds.SECRET, Kinds.SERVICE_ACCOUNT, Kinds.INGRESS, Kinds.NETWORK_POLICY);
    private static final String WORD_FIX =
            "Use at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";
    private static final String DNS_LABEL_FIX =
            "Use at most 63 lower-case letters, digits and '-', with a letter or digit at each end";
    private static final String RULE = "invalid-name";

    @Override
    public void check(Manifest manifest, Catalog catalog, Report report) {
        ObjectId id = manifest.id();
        if (!id.namespace().isEmpty() && !DNS_LABEL.matcher(id.namespace()).matches()) {
            report.error(RULE, "metadata.namespace", "is not a valid namespace", DNS_LABEL_FIX);
        }
        if ((id.is(Kinds.NAMESPACE) || id.is(Kinds.SERVICE))
                && !DNS_LABEL.matcher(id.name()).matches()) {
            report.error(RULE, "metadata.name", "is not a valid name for a " + id.kind(), DNS_LABEL_FIX);
        }
        if ((NAMED_BY_DNS.contains(id.groupKind()) || Kinds.WORKLOADS.contains(id.groupKind()))
                && !DNS_NAME.matcher(id.name()).matches()) {
            report.error(
                    RULE,
                    "metadata.name",
                    "is not a valid name for a " + id.kind(),
                    "Use at most 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end");
        }
        for (Field metadata : Field.metadata(manifest)) {
            Field labels = metadata.get("labels");
            checkKeys(labels, report);
            checkKeys(metadata.get("annotations"), report);
            for (Map.Entry<String, JsonNode> label : labels.node().properties()) {
                if (!VALUE.matcher(label.getValue().stringValue("")).matches()) {
                    report.error(RULE, labels.pathTo(label.getKey()), "is not a valid label value", WORD_FIX);
                }
            }
        }
    }

    private static void checkKeys(Field map, Report report) {
        for (String key : map.node().propertyNames()) {
            if (!KEY.matcher(key).matches()) {
                report.error(
                        RULE, map.pathTo(key), "is not a valid key", WORD_FIX + ", after an optional domain and '/'");
            }
        }
    }
}
