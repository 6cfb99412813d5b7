package dev.lading.applier.connect;

import java.util.Map;

/** A user's credential, which may change while a connection is open. */
interface Credentials {
    Credential current() throws InterruptedException;

    /** The credential to use now that the server has refused one; an equal one if there is no other. */
    default Credential after(Credential refused) throws InterruptedException {
        return current();
    }

    static Credentials of(Kubeconfig config, Map<String, String> environment) {
        Entry user = config.user();
        if (user.fields().hasNonNull("auth-provider")) {
            throw user.problem("auth-provider is not supported; use the provider's exec plugin, such as kubelogin");
        }
        WrittenCredentials written = new WrittenCredentials(user);
        // As in kubectl, a credential that is written out wins over a plugin.
        return written.current().equals(Credential.NONE) && user.fields().hasNonNull("exec")
                ? new ExecPlugin(config, environment)
                : written;
    }
}
