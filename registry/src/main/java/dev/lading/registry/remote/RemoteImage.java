package dev.lading.registry.remote;

import dev.lading.registry.image.Digests;
import dev.lading.registry.image.ImageRef;
import dev.lading.registry.image.ImageStore;
import dev.lading.registry.image.Layer;
import dev.lading.registry.image.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Optional;
import org.apache.commons.io.input.CloseShieldInputStream;

/** A repository's content, through the cache. */
public record RemoteImage(Repository repository, BlobCache cache) implements ImageStore {
    /** Asks the registry what a tag is now. A pinned reference is returned as it is. */
    public ImageRef resolve(ImageRef image) throws IOException {
        return image.isPinned() ? image : image.at(Digests.of(fetch(image.tag())));
    }

    @Override
    public byte[] manifest(String digest) throws IOException {
        Optional<InputStream> cached = cache.open(digest);
        if (cached.isEmpty()) {
            return fetch(digest);
        }
        try (InputStream content = cached.get()) {
            return content.readNBytes(DOCUMENT_BYTES);
        }
    }

    private byte[] fetch(String tagOrDigest) throws IOException {
        byte[] manifest =
                repository.manifest(tagOrDigest).orElseThrow(() -> new IOException("the registry has no such image"));
        cache.put(Digests.of(manifest), manifest.length, new ByteArrayInputStream(manifest));
        return manifest;
    }

    @Override
    public Layer layer(String digest, long size) {
        return reader -> {
            Optional<InputStream> cached = cache.open(digest);
            if (cached.isPresent()) {
                try (InputStream content = cached.get()) {
                    reader.read(content);
                }
                return;
            }
            try (FileChannel scratch = Scratch.open()) {
                repository.download(digest, size, Channels.newOutputStream(scratch));
                if (reader.read(CloseShieldInputStream.wrap(Channels.newInputStream(scratch.position(0))))) {
                    cache.put(digest, scratch.size(), Channels.newInputStream(scratch.position(0)));
                }
            }
        };
    }
}
