package dev.lading.payload;

import java.util.Set;

/** The kinds that Lading has rules for. */
public final class Kinds {
    public static final GroupKind NAMESPACE = new GroupKind("", "Namespace");
    public static final GroupKind CONFIG_MAP = new GroupKind("", "ConfigMap");
    public static final GroupKind SECRET = new GroupKind("", "Secret");
    public static final GroupKind SERVICE = new GroupKind("", "Service");
    public static final GroupKind SERVICE_ACCOUNT = new GroupKind("", "ServiceAccount");
    public static final GroupKind POD = new GroupKind("", "Pod");
    public static final GroupKind PERSISTENT_VOLUME = new GroupKind("", "PersistentVolume");
    public static final GroupKind PERSISTENT_VOLUME_CLAIM = new GroupKind("", "PersistentVolumeClaim");
    public static final GroupKind LIMIT_RANGE = new GroupKind("", "LimitRange");
    public static final GroupKind RESOURCE_QUOTA = new GroupKind("", "ResourceQuota");
    public static final GroupKind REPLICATION_CONTROLLER = new GroupKind("", "ReplicationController");
    public static final GroupKind DEPLOYMENT = new GroupKind("apps", "Deployment");
    public static final GroupKind DAEMON_SET = new GroupKind("apps", "DaemonSet");
    public static final GroupKind STATEFUL_SET = new GroupKind("apps", "StatefulSet");
    public static final GroupKind REPLICA_SET = new GroupKind("apps", "ReplicaSet");
    public static final GroupKind JOB = new GroupKind("batch", "Job");
    public static final GroupKind CRON_JOB = new GroupKind("batch", "CronJob");
    public static final GroupKind ROLE = new GroupKind("rbac.authorization.k8s.io", "Role");
    public static final GroupKind ROLE_BINDING = new GroupKind("rbac.authorization.k8s.io", "RoleBinding");
    public static final GroupKind CLUSTER_ROLE = new GroupKind("rbac.authorization.k8s.io", "ClusterRole");
    public static final GroupKind CLUSTER_ROLE_BINDING =
            new GroupKind("rbac.authorization.k8s.io", "ClusterRoleBinding");
    public static final GroupKind NETWORK_POLICY = new GroupKind("networking.k8s.io", "NetworkPolicy");
    public static final GroupKind INGRESS = new GroupKind("networking.k8s.io", "Ingress");
    public static final GroupKind HORIZONTAL_POD_AUTOSCALER = new GroupKind("autoscaling", "HorizontalPodAutoscaler");
    public static final GroupKind POD_DISRUPTION_BUDGET = new GroupKind("policy", "PodDisruptionBudget");
    public static final GroupKind PRIORITY_CLASS = new GroupKind("scheduling.k8s.io", "PriorityClass");
    public static final GroupKind STORAGE_CLASS = new GroupKind("storage.k8s.io", "StorageClass");
    public static final GroupKind CRD = new GroupKind("apiextensions.k8s.io", "CustomResourceDefinition");
    public static final GroupKind API_SERVICE = new GroupKind("apiregistration.k8s.io", "APIService");
    public static final GroupKind MUTATING_WEBHOOKS =
            new GroupKind("admissionregistration.k8s.io", "MutatingWebhookConfiguration");
    public static final GroupKind VALIDATING_WEBHOOKS =
            new GroupKind("admissionregistration.k8s.io", "ValidatingWebhookConfiguration");
    public static final GroupKind CLUSTER_VERSION = new GroupKind("config.openshift.io", "ClusterVersion");
    public static final GroupKind CLUSTER_OPERATOR = new GroupKind("config.openshift.io", "ClusterOperator");

    /** Kinds that run Pods. */
    public static final Set<GroupKind> WORKLOADS =
            Set.of(DEPLOYMENT, DAEMON_SET, STATEFUL_SET, REPLICA_SET, REPLICATION_CONTROLLER, JOB, CRON_JOB, POD);

    public static final Set<GroupKind> ROLES = Set.of(ROLE, CLUSTER_ROLE);
    public static final Set<GroupKind> BINDINGS = Set.of(ROLE_BINDING, CLUSTER_ROLE_BINDING);
    public static final Set<GroupKind> WEBHOOK_CONFIGURATIONS = Set.of(MUTATING_WEBHOOKS, VALIDATING_WEBHOOKS);

    private Kinds() {}
}
