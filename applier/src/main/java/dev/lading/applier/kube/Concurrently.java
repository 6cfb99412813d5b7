package dev.lading.applier.kube;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Blocking calls on virtual threads, with their exceptions thrown as they are. */
public final class Concurrently {
    private Concurrently() {}

    public static <T, R> List<R> map(Collection<T> items, Function<T, R> call) {
        var slots = new Semaphore(Api.PARALLELISM);
        List<Supplier<R>> results = new ArrayList<>();
        for (T item : items) {
            unchecked(() -> {
                slots.acquire();
                return results.add(start(() -> {
                    try {
                        return call.apply(item);
                    } finally {
                        slots.release();
                    }
                }));
            });
        }
        return results.stream().map(Supplier::get).toList();
    }

    public static <T> void forEach(Collection<T> items, Consumer<T> call) {
        map(items, item -> {
            call.accept(item);
            return item;
        });
    }

    /** Starts the call now; the supplier waits for its result. */
    public static <T> Supplier<T> start(Supplier<T> call) {
        CompletableFuture<T> result = CompletableFuture.supplyAsync(call, Thread::startVirtualThread);
        return () -> unchecked(result::get);
    }

    /** Runs the call; an interrupt becomes a {@link CancellationException} and stays set. */
    public static <T> T unchecked(Callable<T> call) {
        try {
            return call.call();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted");
        } catch (Exception e) {
            Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
            if (cause instanceof Error error) {
                throw error;
            }
            throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
        }
    }
}
