package cabinet.testkit;

import cabinet.api.Codec;
import cabinet.api.Shape;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;

/** Converts between a game's own values and the plain ones of a client, by way of their bytes. */
final class PlainValues {
    private PlainValues() {}

    static <T> Object from(String name, Codec<T> codec, T value) {
        return Decoder.read(CodecJson.plain(codec), bytes(name, codec, value), Decoder.IDS);
    }

    @SuppressWarnings("unchecked") // A grid is its own plain value.
    static <T> T to(String name, Codec<T> codec, Object plain, Decoder.Entities entities) {
        if (codec instanceof Shape.Cells) return (T) plain;
        return Decoder.read(codec, bytes(name, CodecJson.plain(codec), plain), entities);
    }

    private static WireReader bytes(String name, Codec<?> codec, Object value) {
        WireWriter out = new WireWriter();
        Encoder.write(name, codec, value, out);
        return WireReader.of(out.toBytes());
    }
}
