package dev.lading.payload.convert;

import tools.jackson.databind.node.ObjectNode;

/** Writes out the defaults that workloads had before apps/v1 and batch/v1. */
final class Workloads {
    /** How the old versions spelled "no limit". */
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private Workloads() {}

    static void extensionsDeployment(Draft draft) {
        deployment(draft, UNLIMITED);
        Trees.setDefault(draft.spec(), "progressDeadlineSeconds", UNLIMITED);
        ObjectNode strategy = Trees.child(draft.spec(), "strategy");
        Trees.setDefault(strategy, "type", "RollingUpdate");
        if (strategy.path("type").stringValue("").equals("RollingUpdate")) {
            ObjectNode rollingUpdate = Trees.child(strategy, "rollingUpdate");
            Trees.setDefault(rollingUpdate, "maxSurge", 1);
            Trees.setDefault(rollingUpdate, "maxUnavailable", 1);
        }
    }

    static void appsDeployment(Draft draft) {
        deployment(draft, 2);
    }

    /** A DaemonSet or StatefulSet. */
    static void updatedOnDelete(Draft draft) {
        selectTemplate(draft);
        draft.spec().remove("templateGeneration");
        Trees.setDefault(Trees.child(draft.spec(), "updateStrategy"), "type", "OnDelete");
    }

    /** The Pod template's labels used to stand in for a missing selector and for missing labels. */
    static void selectTemplate(Draft draft) {
        ObjectNode labels = Trees.objectAt(draft.tree().at("/spec/template/metadata"), "labels");
        if (labels.isEmpty()) {
            return;
        }
        if (Trees.unset(draft.spec(), "selector")) {
            draft.spec().putObject("selector").set("matchLabels", labels.deepCopy());
        }
        ObjectNode metadata = Trees.child(draft.tree(), "metadata");
        if (metadata.path("labels").isEmpty()) {
            metadata.set("labels", labels.deepCopy());
        }
    }

    static void alphaCronJob(Draft draft) {
        Trees.setDefault(draft.spec(), "successfulJobsHistoryLimit", UNLIMITED);
        Trees.setDefault(draft.spec(), "failedJobsHistoryLimit", UNLIMITED);
    }

    private static void deployment(Draft draft, int revisionHistoryLimit) {
        selectTemplate(draft);
        Trees.setDefault(draft.spec(), "revisionHistoryLimit", revisionHistoryLimit);
        if (draft.spec().hasNonNull("rollbackTo")) {
            draft.refuse(
                    "spec.rollbackTo",
                    "apps/v1 cannot ask for a rollback",
                    "Remove the field, and put the Pod template that you want in the manifest");
        }
        draft.spec().remove("rollbackTo");
    }
}
