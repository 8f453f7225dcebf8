package cabinet.client;

/**
 * How a client's time in a match ended.
 *
 * @param reason one of the host's, such as {@code finished} or {@code kicked}; or {@code replaced} when another
 *     client took over the seat, {@code unreachable} when the host could not be reached, {@code closed} when the
 *     client was
 */
public record Parting(String reason) {}
