package cabinet.engine;

/** How a match came about. */
public enum Occasion {
    PUBLIC,
    PRIVATE,
    RANKED
}
