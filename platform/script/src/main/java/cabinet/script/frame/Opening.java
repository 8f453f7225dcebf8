package cabinet.script.frame;

/**
 * The payload of {@link FrameKind#OPEN}.
 *
 * @param plugin the same for the same files, which a runner may keep
 * @param base the URL by which a debugger knows the plugin's folder; empty without one
 * @param entry the module that defines the game type
 * @param seed in decimal, since JavaScript's numbers cannot hold it
 */
public record Opening(String plugin, String base, String entry, String seed) {}
