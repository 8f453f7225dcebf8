package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.NonValidationKeyword;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** docs/openapi.yaml, with its operations by their IDs. */
final class OpenApiDocument {
    /** @param security the sets of credentials, of which a request must have one */
    record Operation(
            String id,
            String method,
            String path,
            JsonNode node,
            List<JsonNode> parameters,
            List<List<String>> security) {}

    final Map<String, Operation> operations = new LinkedHashMap<>();
    private final JsonNode root;
    private final SchemaRegistry schemas;

    OpenApiDocument() throws IOException {
        root = new YAMLMapper()
                .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .readTree(new File("../../docs/openapi.yaml"));
        root.findValues("schema").forEach(OpenApiDocument::closeValue);
        root.at("/components/schemas").forEach(OpenApiDocument::closeMembers);
        schemas = SchemaRegistry.withDialect(
                Dialect.builder(Dialects.getOpenApi31())
                        .keyword(new NonValidationKeyword("components"))
                        .build(),
                registry -> registry.schemaRegistryConfig(SchemaRegistryConfig.builder()
                        .formatAssertionsEnabled(true)
                        .locale(Locale.ENGLISH)
                        .build()));
        root.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, node) -> {
                    if (!method.equals("parameters")) add(method, path, item, node);
                }));
    }

    JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? root.requiredAt(node.get("$ref").asText().substring(1)) : node;
    }

    /** The name and the value of the header that carries a secret. */
    List<String> header(String schemeName, String secret) {
        JsonNode scheme = root.requiredAt("/components/securitySchemes/" + schemeName);
        return scheme.path("scheme").asText().equals("bearer")
                ? List.of("Authorization", "Bearer " + secret)
                : List.of(scheme.required("name").asText(), secret);
    }

    /** The schema's references are to this document. */
    void check(String what, JsonNode schema, JsonNode value) {
        ObjectNode whole = schema.deepCopy();
        whole.set("components", root.get("components"));
        assertThat(schemas.getSchema(whole).validate(value))
                .as("%s: %s", what, value)
                .isEmpty();
    }

    private void add(String method, String path, JsonNode item, JsonNode node) {
        var operation = new Operation(
                node.required("operationId").asText(),
                method.toUpperCase(Locale.ROOT),
                path,
                node,
                Stream.of(item, node)
                        .flatMap(owner -> owner.path("parameters").valueStream())
                        .map(this::resolve)
                        .toList(),
                (node.has("security") ? node : root)
                        .get("security")
                        .valueStream()
                        .map(OpenApiDocument::namesIn)
                        .toList());
        assertThat(operations.put(operation.id, operation))
                .as("another operation with the ID %s", operation.id)
                .isNull();
    }

    static List<String> namesIn(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }

    /** The file leaves objects open, so that a client outlives a new field. Here a field that it lacks is an error. */
    private static void closeValue(JsonNode schema) {
        if (!(schema instanceof ObjectNode object)) return;
        object.put("unevaluatedProperties", false);
        closeMembers(schema);
    }

    /** A named schema and a part of an allOf stay open themselves, since each may be only a part of an object. */
    private static void closeMembers(JsonNode schema) {
        schema.path("properties").forEach(OpenApiDocument::closeValue);
        closeValue(schema.path("items"));
        closeValue(schema.path("additionalProperties"));
        schema.path("allOf").forEach(OpenApiDocument::closeMembers);
        schema.path("anyOf").forEach(OpenApiDocument::closeMembers);
    }
}
