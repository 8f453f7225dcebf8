package cabinet.server.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.engine.Entrant;
import cabinet.engine.record.JournalCodec;
import cabinet.engine.record.JournalEntry;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.PlayerActions;
import cabinet.engine.sim.TickInput;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** A journal that was cut is read up to its last whole frame, and any other change to it is noticed. */
class JournalReaderTest {
    private static final int FRAMES = 6;

    private final WireWriter journal = new WireWriter();
    private final List<Integer> frameEnds = new ArrayList<>();

    JournalReaderTest() {
        for (int frame = 0; frame < FRAMES; frame++) {
            WireWriter entries = new WireWriter();
            JournalCodec.write(new JournalEntry.HostTick(frame), entries);
            JournalCodec.write(new JournalEntry.Input(new TickInput(List.of(), new PlayerActions(), true)), entries);
            JournalFormat.writeFrame(frame, frame, entries, journal);
            frameEnds.add(journal.length());
        }
    }

    @Test
    void itMayBeCutAnywhere() throws IOException {
        for (int length = 0; length <= journal.length(); length++) {
            int kept = length;
            JournalEnd end = readAll(Arrays.copyOf(journal.array(), kept));

            assertThat(end.frames())
                    .isEqualTo(frameEnds.stream().filter(at -> at <= kept).count());
            if (end.frames() > 0) assertThat(end.cut()).isEqualTo(!frameEnds.contains(kept));
        }
    }

    @Test
    void everyFlippedBitIsDamage() {
        for (int bit = 0; bit < Byte.SIZE * journal.length(); bit++) {
            byte[] bytes = journal.toBytes();
            bytes[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));

            assertThatThrownBy(() -> readAll(bytes)).as("bit %d", bit).isInstanceOf(DamagedJournal.class);
        }
    }

    @Test
    void aMissingFrameIsDamage() {
        byte[] bytes = new WireWriter()
                .bytes(journal.array(), 0, frameEnds.get(1))
                .bytes(journal.array(), frameEnds.get(2), journal.length() - frameEnds.get(2))
                .toBytes();

        assertThatThrownBy(() -> readAll(bytes)).hasMessageContaining("frame 3 is in its place");
    }

    @Test
    void blocksThatALossOfPowerLeftUnwrittenAreACut() throws IOException {
        for (int written = frameEnds.get(2); written < frameEnds.get(3); written++) {
            JournalEnd end = readAll(Arrays.copyOf(Arrays.copyOf(journal.array(), written), 4096));

            assertThat(end.cut()).isTrue();
            // The frame itself ends in zeros.
            assertThat(end.frames()).isBetween(3, 4);
        }
    }

    @Property
    void anyInputComesBackAsItWasWritten(
            @ForAll String name,
            @ForAll @IntRange(max = 1999) int person,
            @ForAll byte[] value,
            @ForAll double number) {
        PlayerActions actions = new PlayerActions();
        actions.command(person, 3, value);
        List<Change> changes = List.of(
                new Change.Join(
                        new Entrant(name, Map.of("real", number, "whole", person, "text", name), null, 1, false, "{}")),
                new Change.ChooseTeam(person, 2),
                new Change.Connect(person),
                new Change.Drop(person),
                new Change.Leave(person),
                new Change.Start(Map.of("on", true), person, true, true, false));
        WireWriter first = new WireWriter();
        JournalCodec.write(new JournalEntry.Input(new TickInput(changes, actions, true)), first);

        JournalEntry read = JournalCodec.read(WireReader.of(first.toBytes()));

        assertThat(((JournalEntry.Input) read).input().changes()).isEqualTo(changes);
        WireWriter second = new WireWriter();
        JournalCodec.write(read, second);
        assertThat(second.toBytes()).isEqualTo(first.toBytes());
    }

    private static JournalEnd readAll(byte[] bytes) throws IOException {
        try (JournalReader reader = new JournalReader(new ByteArrayInputStream(bytes))) {
            int entries = 0;
            while (reader.next() != null) entries++;
            assertThat(entries).isEqualTo(2 * reader.end().frames());
            return reader.end();
        }
    }
}
