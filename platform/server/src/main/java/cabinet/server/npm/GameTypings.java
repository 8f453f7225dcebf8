package cabinet.server.npm;

import cabinet.engine.rules.PlatformComponents;
import cabinet.server.json.Json;
import cabinet.wire.Messages;
import cabinet.wire.PlatformEntries;
import cabinet.wire.Schema;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a schema as the TypeScript interface {@code CabinetGame}, which types a view and the client package. */
public final class GameTypings {
    private GameTypings() {}

    /** The platform's own components and events are left out, since the SDK's types have them. */
    public static String of(Schema schema) {
        return """
/** The names and values of the game type %s, generated from its schema. */
interface CabinetGame {
%s%s%s%s%s}
""".formatted(
                        schema.id(),
                        kind(
                                "components",
                                schema.components().stream()
                                        .filter(each -> each.system() != Messages.PLATFORM)
                                        .map(each -> member(each.name(), each.codec()))),
                        kind(
                                "events",
                                schema.events().stream()
                                        .filter(each -> !Set.of(PlatformComponents.RESULT.name(), PlatformEntries.CHAT)
                                                .contains(each.name()))
                                        .map(each -> member(each.name(), each.codec()))),
                        accepted("inputs", schema.inputs()),
                        accepted("commands", schema.commands()),
                        Optional.ofNullable(schema.features())
                                .filter(Schema.Features::screens)
                                .map(Schema.Features::screenCommands)
                                .map(all -> accepted("screenCommands", all))
                                .orElse(""));
    }

    private static String accepted(String kind, List<Schema.Accepted> all) {
        return kind(
                kind,
                all.stream()
                        .filter(each -> !Set.of(PlatformEntries.CHAT, PlatformEntries.LAG)
                                .contains(each.name()))
                        .map(each -> member(each.name(), each.codec())));
    }

    private static String kind(String name, Stream<String> members) {
        return members.collect(Collectors.joining("", "  " + name + ": {\n", "  };\n"));
    }

    private static String member(String name, JsonNode codec) {
        return "    %s: CabinetView.Carries<%s>;\n".formatted(Json.write(name), typeOf(codec));
    }

    private static String typeOf(JsonNode codec) {
        return switch (codec.required("type").asText()) {
            case "bool" -> "boolean";
            case "string" -> "string";
            case "grid" -> "CabinetView.Grid";
            case "enum" ->
                codec.required("values").valueStream().map(JsonNode::toString).collect(Collectors.joining(" | "));
            case "optional" -> typeOf(codec.required("of")) + " | null";
            case "list" -> "ReadonlyArray<" + typeOf(codec.required("of")) + ">";
            case "struct" ->
                codec.required("fields")
                        .valueStream()
                        .map(field ->
                                " readonly %s: %s;".formatted(field.required("name"), typeOf(field.required("codec"))))
                        .collect(Collectors.joining("", "{", " }"));
            default -> "number";
        };
    }
}
