package cabinet.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Codec;
import cabinet.api.Grid;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.Schema;
import cabinet.wire.Seal;
import cabinet.wire.Ticket;
import cabinet.wire.UserId;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The documented bytes. The JavaScript SDK is checked against the same file. */
class VectorsTest {
    private final ObjectMapper json = new ObjectMapper();
    private final JsonNode vectors = json.readTree(new File("../../docs/vectors.json"));

    VectorsTest() throws IOException {}

    @TestFactory
    Stream<DynamicTest> valuesHaveTheirDocumentedBytes() {
        return each("values", vector -> {
            Codec<?> codec = CodecJson.parse(vector.get("codec"));
            WireReader in = WireReader.of(bytes(vector.get("hex")));
            Object value = Decoder.read(codec, in, Decoder.IDS);
            WireWriter out = new WireWriter();
            Encoder.write("value", codec, value, out);

            assertThat(asJson(value)).isEqualTo(vector.get("value"));
            assertThat(in.remaining()).isZero();
            assertThat(out.toBytes()).isEqualTo(bytes(vector.get("hex")));
            assertThat(CodecJson.describe(codec).path("wire")).isEqualTo(vector.at("/codec/wire"));
        });
    }

    @TestFactory
    Stream<DynamicTest> invalidBytesAreRefused() {
        return each("invalid", vector -> {
            Codec<?> codec = CodecJson.parse(vector.get("codec"));
            assertThatThrownBy(() -> Decoder.read(codec, WireReader.of(bytes(vector.get("hex"))), Decoder.IDS))
                    .isInstanceOf(MalformedException.class);
            assertThatThrownBy(() -> Decoder.skip(codec, WireReader.of(bytes(vector.get("hex")))))
                    .isInstanceOf(MalformedException.class);
        });
    }

    @Test
    void theHandshakeHasItsDocumentedBytes() {
        JsonNode packets = vectors.get("packets");
        int userId = UserId.of(Protocol.WEBSOCKET, 3, 5);
        long key = WireReader.of(bytes(packets.get("key"))).i64();
        Ticket ticket = Ticket.parse(packets.get("ticket").asText()).orElseThrow();

        assertThat(userId).isEqualTo(packets.get("userId").asInt());
        assertThat(Packets.hello(userId, ticket)).isEqualTo(bytes(packets.get("hello")));
        assertThat(Packets.welcome(key)).isEqualTo(bytes(packets.get("welcome")));
        assertThat(session().write(Packets.input(userId, key, new WireWriter())).toBytes())
                .isEqualTo(bytes(packets.get("firstInput")));
        assertThat(Packets.goodbye(userId, key)).isEqualTo(bytes(packets.get("goodbye")));
    }

    @TestFactory
    Stream<DynamicTest> sealedPacketsHaveTheirDocumentedBytes() {
        return each("sealed", vector -> {
            boolean fromHost = vector.get("from").asText().equals("host");
            int userId = vector.get("userId").asInt();
            byte[] key = bytes(vector.get("key"));
            byte[] sealed = bytes(vector.get("hex"));
            byte[] packet = bytes(vector.get("packet"));
            Seal sender = new Seal(
                    fromHost ? Seal.End.HOST : Seal.End.CLIENT,
                    userId,
                    key,
                    vector.get("number").asLong());
            byte[] opened = new byte[packet.length];
            new Seal(fromHost ? Seal.End.CLIENT : Seal.End.HOST, userId, key).open(sealed, sealed.length, opened);

            assertThat(sender.seal(packet)).isEqualTo(sealed);
            assertThat(opened).isEqualTo(packet);
        });
    }

    @Test
    void aStreamGivesTheDocumentedReplica() {
        Session session = session();
        for (JsonNode step : vectors.at("/stream/steps")) {
            List<Happening> events = new ArrayList<>();
            session.read(WireReader.of(bytes(step.get("hex"))).seek(1), events::add);

            Map<Integer, Object> entities = new HashMap<>();
            Map<Integer, Object> owners = new HashMap<>();
            for (ReplicaEntity entity : session.replica().entities()) {
                entities.put(entity.id(), entity.components());
                if (entity.owner() != 0) owners.put(entity.id(), entity.owner());
            }
            assertThat(asJson(entities)).as(step.get("name").asText()).isEqualTo(step.get("entities"));
            assertThat(asJson(owners)).isEqualTo(step.get("owners"));
            assertThat(asJson(events)).isEqualTo(step.get("events"));
        }
        WireReader reply =
                WireReader.of(session.write(new WireWriter()).toBytes()).seek(2);
        assertThat(reply.u16())
                .isEqualTo(vectors.at("/stream/acknowledgement/newest").asInt());
        assertThat(reply.i32())
                .isEqualTo(vectors.at("/stream/acknowledgement/bits").asInt());
    }

    private Session session() {
        return new Session(Schema.parse(vectors.at("/stream/schema").toString()), 0);
    }

    private Stream<DynamicTest> each(String list, Consumer<JsonNode> check) {
        return vectors.get(list)
                .valueStream()
                .map(vector -> DynamicTest.dynamicTest(vector.get("name").asText(), () -> check.accept(vector)));
    }

    private JsonNode asJson(Object value) {
        if (value instanceof Optional<?> optional)
            return optional.map(this::asJson).orElse(json.nullNode());
        if (value instanceof Grid grid) {
            return json.valueToTree(IntStream.range(0, grid.width() * grid.height())
                    .map(i -> grid.get(i % grid.width(), i / grid.width()))
                    .toArray());
        }
        if (!(value instanceof Map<?, ?> map)) return json.valueToTree(value);
        var object = json.createObjectNode();
        map.forEach((key, field) -> object.set(key.toString(), asJson(field)));
        return object;
    }

    private static byte[] bytes(JsonNode hex) {
        return HexFormat.of().parseHex(hex.asText().replace(" ", ""));
    }
}
