package cabinet.server.storage;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds what the operating system said beneath a failure to read or write a file. */
public final class DiskErrors {
    private DiskErrors() {}

    /** Such as "No space left on device". It names no path, so anyone may be shown it. */
    public static Optional<String> reasonIn(Throwable failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        if (cause instanceof AccessDeniedException) return Optional.of("Permission denied");
        if (cause instanceof FileSystemException refused) return Optional.ofNullable(refused.getReason());
        // A failed write has no class of its own, unlike a failed socket or parser.
        return cause.getClass() == IOException.class ? Optional.ofNullable(cause.getMessage()) : Optional.empty();
    }
}
