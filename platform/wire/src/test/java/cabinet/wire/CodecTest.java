package cabinet.wire;

import static cabinet.api.Codec.bool;
import static cabinet.api.Codec.list;
import static cabinet.api.Codec.optional;
import static cabinet.api.Codec.range;
import static cabinet.api.Codec.real;
import static cabinet.api.Codec.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CodecTest {
    record Point(int x, boolean lit) {}

    record Everything(
            boolean first, Optional<Point> at, List<Boolean> flags, String name, DayOfWeek day, Duration pause) {}

    private static final Codec<Point> POINT = Codec.of(Point.class, range(-300, 300), bool());
    private static final Codec<Everything> EVERYTHING = Codec.of(
            Everything.class,
            bool(),
            optional(POINT),
            list(20, bool()),
            text(24),
            Codec.choice(DayOfWeek.class),
            range(0, 70_000).map(Duration::ofMillis, pause -> (int) pause.toMillis()));

    @Provide
    Arbitrary<Everything> everything() {
        Arbitrary<Boolean> flag = Arbitraries.of(true, false);
        return Combinators.combine(
                        flag,
                        Combinators.combine(Arbitraries.integers().between(-300, 300), flag)
                                .as(Point::new)
                                .optional(),
                        flag.list().ofMaxSize(20),
                        Arbitraries.strings().ofMaxLength(8),
                        Arbitraries.of(DayOfWeek.class),
                        Arbitraries.longs().between(0, 70_000).map(Duration::ofMillis))
                .as(Everything::new);
    }

    @Property(tries = 500)
    void aValueComesBackWholeAndWithinItsSize(@ForAll("everything") Everything value) {
        byte[] bytes = encode(EVERYTHING, value);
        Codec<?> plain = CodecJson.plain(EVERYTHING);

        assertThat(Decoder.read(EVERYTHING, WireReader.of(bytes), Decoder.IDS)).isEqualTo(value);
        assertThat(encode(plain, Decoder.read(plain, WireReader.of(bytes), Decoder.IDS)))
                .isEqualTo(bytes);
        assertThat(bytes.length).isLessThanOrEqualTo(Sizes.maxBytes(EVERYTHING));
    }

    @Property(tries = 300)
    void aValueComesBackFromTheTextOfItsJson(@ForAll("everything") Everything value) throws IOException {
        JsonNode stored = new ObjectMapper()
                .readTree(ValueJson.write("all", EVERYTHING, value).toString());

        assertThat(ValueJson.read("all", EVERYTHING, stored)).isEqualTo(value);
        assertThatThrownBy(() -> ValueJson.read("all", EVERYTHING, ((ObjectNode) stored).put("pause", 0.5)))
                .hasMessage("all.pause: 0.5 is not a whole number");
    }

    @Property(tries = 2000)
    void skippingAgreesWithReadingOnAnyBytes(@ForAll @Size(max = 16) List<@IntRange(max = 3) Integer> numbers) {
        WireWriter junk = new WireWriter();
        numbers.forEach(junk::u8);
        WireReader read = WireReader.of(junk.toBytes());
        WireReader skipped = WireReader.of(junk.toBytes());

        assertThat(ends(() -> Decoder.skip(EVERYTHING, skipped), skipped))
                .isEqualTo(ends(() -> Decoder.read(EVERYTHING, read, Decoder.IDS), read));
    }

    @Property
    void anyRangeHoldsBothItsEnds(@ForAll int a, @ForAll int b) {
        Codec<Integer> codec = range(Math.min(a, b), Math.max(a, b));
        for (int end : List.of(a, b)) {
            assertThat(Decoder.read(codec, WireReader.of(encode(codec, end)), Decoder.IDS))
                    .isEqualTo(end);
        }
    }

    @Test
    void aRealComesBackWithinBoundsThatNoFloatEquals() {
        Codec<Double> codec = real(-0.1, 0.1);
        assertThat(Decoder.read(codec, WireReader.of(encode(codec, 0.1)), Decoder.IDS))
                .isEqualTo(0.1);
    }

    @Test
    void aValueOutsideItsCodecIsNamedByItsPath() {
        assertThatThrownBy(() -> encode(optional(POINT), Optional.of(new Point(301, true))))
                .hasMessage("value.x: 301 is outside -300 to 300");
        assertThatThrownBy(() -> encode(text(3), "éé")).hasMessage("value: 4 bytes of text are more than 3");
        assertThatThrownBy(() -> encode(real(0, 1), Double.NaN)).hasMessageContaining("NaN is outside");
    }

    @Test
    void aCodecThatDoesNotFitItsRecordIsRefusedWhenMade() {
        assertThatThrownBy(() -> Codec.of(Point.class, range(0, 1))).hasMessageContaining("2 fields but was given 1");
        assertThatThrownBy(() -> Codec.of(Point.class, bool(), bool())).hasMessageContaining("Point.x is of type int");
    }

    @Test
    void sizesOfNestedListsDoNotOverflow() {
        assertThat(Sizes.maxBytes(list(65_535, list(65_535, list(65_535, list(65_535, text(65_535)))))))
                .isGreaterThan(Packets.MAX_BYTES);
    }

    private static int ends(Runnable decode, WireReader in) {
        try {
            decode.run();
            return in.position();
        } catch (MalformedException e) {
            return -1;
        }
    }

    private static byte[] encode(Codec<?> codec, Object value) {
        WireWriter out = new WireWriter();
        Encoder.write("value", codec, value, out);
        return out.toBytes();
    }
}
