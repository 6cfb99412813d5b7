package dev.lading.applier.fields;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Fields that the server or a controller fills in, and that an object cannot do without once it has them. */
final class AssignedFields {
    private static final List<String[]> PREFIXES = Stream.of(
                    "metadata finalizers",
                    "metadata ownerReferences",
                    "spec clusterIP",
                    "spec clusterIPs",
                    "spec volumeName",
                    "spec storageClassName",
                    "spec claimRef",
                    "spec nodeName",
                    "spec selector",
                    "spec replicas",
                    "secrets",
                    "imagePullSecrets")
            .map(path -> Stream.of(path.split(" ", -1)).map(name -> "f:" + name).toArray(String[]::new))
            .toList();

    private static final Pattern LAST_STEP = Pattern.compile(
            "f:(caBundle|nodePort|(batch\\.kubernetes\\.io/)?(controller-uid|job-name)|pv\\.kubernetes\\.io/.*)");

    private AssignedFields() {}

    /** Also what leads to one, since removing a map removes its keys. */
    static FieldSet among(FieldSet fields) {
        FieldSet assigned = fields.filter(path -> PREFIXES.stream().anyMatch(path::isUnder)
                || LAST_STEP.matcher(path.steps().getLast()).matches());
        return fields.filter(path -> assigned.contains(path) || (!path.isListItem() && assigned.hasMembersUnder(path)));
    }
}
