package cabinet.server.plugin;

import java.nio.file.Path;

/** Why a plugin cannot be used, in one line that names the cause and the fix. It holds no class of the plugin. */
public final class PluginRefusal extends IllegalArgumentException {
    /** What kind of fault the file has. */
    public enum Kind {
        /** It begins as an archive does, so the rest may be on its way. */
        INCOMPLETE,
        TOO_LARGE,
        /** It is sound, but does not go with what is installed. */
        CONFLICT,
        FAULTY
    }

    private static final long serialVersionUID = 1;

    private final Kind kind;

    public PluginRefusal(String reason) {
        this(Kind.FAULTY, reason);
    }

    public PluginRefusal(Kind kind, String reason) {
        super(reason.replaceAll("\\p{Cc}+", " "));
        this.kind = kind;
    }

    /** The same, for someone who may have several files in hand. */
    public PluginRefusal about(Path file) {
        return new PluginRefusal(kind, file + ": " + getMessage());
    }

    public Kind kind() {
        return kind;
    }
}
