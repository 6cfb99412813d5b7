package dev.lading.bench.faults;

import java.util.List;

/** The kinds that the harness reads. */
enum Kind {
    CONFIG_MAP("/api/v1", "configmaps"),
    SECRET("/api/v1", "secrets"),
    ROLE("/apis/rbac.authorization.k8s.io/v1", "roles"),
    BINDING("/apis/rbac.authorization.k8s.io/v1", "rolebindings"),
    DEPLOYMENT("/apis/apps/v1", "deployments"),
    JOB("/apis/batch/v1", "jobs"),
    EVENT("/api/v1", "events"),
    CRD("/apis/apiextensions.k8s.io/v1", "customresourcedefinitions"),
    CLUSTER_VERSION("/apis/config.openshift.io/v1", "clusterversions");

    private final String root;
    private final String plural;

    Kind(String root, String plural) {
        this.root = root;
        this.plural = plural;
    }

    /** The built-in kinds that a payload puts in its namespace. */
    static List<Kind> content() {
        return List.of(CONFIG_MAP, SECRET, ROLE, BINDING, DEPLOYMENT, JOB);
    }

    String plural() {
        return plural;
    }

    String all() {
        return root + "/" + plural;
    }

    String in(String namespace) {
        return root + "/namespaces/" + namespace + "/" + plural;
    }
}
