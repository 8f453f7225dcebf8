package cabinet.script.frame;

/** A frame's kind goes as its ordinal. The host sends those up to {@link #ANSWER}, and a runner the rest. */
public enum FrameKind {
    /** Makes a realm and runs the script's {@code define}. */
    OPEN,
    /** One exchange of numbers with a realm. */
    RUN,
    CLOSE,
    /** Collects garbage, so that the reply says what is really held. */
    COLLECT,
    ANSWER,
    /** Ends the work on a frame. A runner also sends one when it has started. */
    DONE,
    /** The same, if the script threw. */
    FAILED,
    /** A question in the middle of the work, which waits for its {@link #ANSWER}. */
    ASK,
    LOG
}
