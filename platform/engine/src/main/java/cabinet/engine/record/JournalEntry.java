package cabinet.engine.record;

import cabinet.engine.sim.TickInput;

/** One thing that a match's journal says. docs/journal.md gives the bytes. */
public sealed interface JournalEntry {
    /** Written before it applies, so the input that a game crashed on is the last. */
    record Input(TickInput input) implements JournalEntry {}

    /** The state's hash after the input so far. Empty if the state could not be hashed. */
    record Checkpoint(String hash) implements JournalEntry {}

    /** A checksum of the values that the tick before changed, and of its events. It is cheap enough for every tick. */
    record TickSum(int checksum) implements JournalEntry {}

    /** Where the host tick has got to. Ticks spent waiting without input are not written. */
    record HostTick(int tick) implements JournalEntry {}

    /** What the host keeps beside the match, which means nothing to the engine. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Note(byte[] bytes) implements JournalEntry {}
}
