package cabinet.script.frame;

/**
 * The payload of {@link FrameKind#FAILED}.
 *
 * @param stack lines as V8 writes them, such as {@code at move (/game.js:12:5)}, among any others
 */
public record Failure(String message, String stack) {}
