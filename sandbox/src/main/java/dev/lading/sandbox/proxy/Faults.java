package dev.lading.sandbox.proxy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Sees each request before the server does, on many threads at once, and picks its fault. It may block to hold one. */
@FunctionalInterface
public interface Faults {
    /** A fault that does not {@linkplain Fault#fits fit} the request counts as none. */
    Fault choose(Request request);

    static Faults none() {
        return _ -> Fault.NONE;
    }

    /**
     * Gives a share of the requests one of these faults. The choice depends on the seed, the method, the path and how
     * often those came before, so a seed repeats its faults however parallel requests interleave.
     */
    static Faults seeded(long seed, double share, Set<Fault> kinds) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException("A share is between 0 and 1, not " + share);
        }
        Map<String, Integer> seen = new ConcurrentHashMap<>();
        return request -> {
            String key = (request.isWatch() ? "WATCH" : request.method()) + " " + request.path();
            long occurrence = ((long) key.hashCode() << 32) + seen.merge(key, 1, Integer::sum);
            SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() ^ occurrence);
            List<Fault> fitting =
                    kinds.stream().filter(kind -> kind.fits(request)).sorted().toList();
            return !fitting.isEmpty() && random.nextDouble() < share
                    ? fitting.get(random.nextInt(fitting.size()))
                    : Fault.NONE;
        };
    }

    /**
     * Leaves the n-th matching request, counted from 1, to {@code then}. To stop a client at a write, kill it there,
     * and answer RESET if the write is to be lost or LOST_REPLY if it is to land.
     */
    static Faults atNth(int n, Predicate<Request> matching, Faults then) {
        AtomicInteger count = new AtomicInteger();
        return request -> matching.test(request) && count.incrementAndGet() == n ? then.choose(request) : Fault.NONE;
    }

    /** Both see every request, and this one's fault wins. */
    default Faults or(Faults other) {
        return request -> {
            Fault own = choose(request);
            Fault second = other.choose(request);
            return own != Fault.NONE && own.fits(request) ? own : second;
        };
    }
}
