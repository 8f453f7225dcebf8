package cabinet.server.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import org.h2.store.fs.FilePathWrapper;

/**
 * Has H2 open its file so that each write returns only once it is on disk. H2 itself syncs on request alone, and that
 * is not enough: a later write, not yet synced, may reuse the space of rows that were. H2 makes instances by reflection.
 */
public final class SyncedFilePath extends FilePathWrapper {
    static final String SCHEME = "synced";

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileChannel open(String mode) throws IOException {
        return super.open(mode.equals("rw") ? "rwd" : mode);
    }
}
