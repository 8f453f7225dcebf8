package cabinet.server.play;

import static cabinet.server.play.OpenApiDocument.namesIn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.json.Json;
import cabinet.server.play.Arcade.Reply;
import cabinet.server.play.OpenApiDocument.Operation;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** A request that is made by the document alone, as a generated client would. It and its answer must fit the document. */
final class OpenApiCall {
    private static final String JSON = "application/json";
    private static final String FORM = "multipart/form-data";

    /** A secret, and the name of its security scheme. */
    record Credential(String scheme, String secret) {}

    private final Arcade arcade;
    private final OpenApiDocument document;
    private final Operation operation;
    private final Set<String> succeeded;
    private final Map<String, JsonNode> arguments = new LinkedHashMap<>();
    private final List<String> headers = new ArrayList<>();
    private Credential credential;
    private byte[] body = new byte[0];

    /** @param succeeded gets the operation's ID once it has answered with a success */
    OpenApiCall(Arcade arcade, OpenApiDocument document, Set<String> succeeded, String id, Object... pathValues) {
        assertThat(document.operations.keySet()).contains(id);
        this.arcade = arcade;
        this.document = document;
        this.succeeded = succeeded;
        operation = document.operations.get(id);
        List<String> names = Pattern.compile("\\{(\\w+)}")
                .matcher(operation.path())
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(pathValues).as(operation.path()).hasSameSizeAs(names);
        for (int i = 0; i < pathValues.length; i++) arguments.put(names.get(i), Json.MAPPER.valueToTree(pathValues[i]));
    }

    OpenApiCall as(Credential caller) {
        credential = caller;
        return this;
    }

    /** A parameter of the query, or a header. */
    OpenApiCall with(String name, Object value) {
        arguments.put(name, Json.MAPPER.valueToTree(value));
        return this;
    }

    OpenApiCall sending(Map<String, ?> json) {
        checkRequest(JSON, json);
        headers.addAll(List.of("Content-Type", JSON));
        body = Json.write(json).getBytes(UTF_8);
        return this;
    }

    OpenApiCall uploading(String field, byte[] file) {
        checkRequest(FORM, Map.of(field, ""));
        headers.addAll(List.of("Content-Type", FORM + "; boundary=edge"));
        ByteArrayOutputStream form = new ByteArrayOutputStream();
        form.writeBytes("--edge\r\nContent-Disposition: form-data; name=\"%s\"; filename=\"a.jar\"\r\n\r\n"
                .formatted(field)
                .getBytes(UTF_8));
        form.writeBytes(file);
        form.writeBytes("\r\n--edge--\r\n".getBytes(UTF_8));
        body = form.toByteArray();
        return this;
    }

    /** Returns the body. One that is not JSON comes as a text node. */
    JsonNode answers(int status) {
        assertThat(body.length > 0)
                .as("whether %s is sent a body", operation.id())
                .isEqualTo(operation.node().has("requestBody"));
        List<List<String>> allowed = operation.security().isEmpty() ? List.of(List.of()) : operation.security();
        assertThat(allowed)
                .as("the security of %s", operation.id())
                .contains(credential == null ? List.of() : List.of(credential.scheme));
        if (!allowed.contains(List.of()) && !succeeded.contains(operation.id())) checkRefusesStranger();

        Reply reply = send(credential == null ? List.of() : document.header(credential.scheme, credential.secret));
        assertThat(reply.status()).as("%s: %s", operation.id(), reply.text()).isEqualTo(status);
        JsonNode answer = checkResponse(reply);
        if (status < 300) succeeded.add(operation.id());
        return answer;
    }

    JsonNode ok() {
        return answers(200);
    }

    /** Or the document could ask for a secret that the host does without. */
    private void checkRefusesStranger() {
        Reply reply = send(List.of());
        assertThat(reply.status()).as("%s without a secret", operation.id()).isIn(400, 401, 403);
        checkResponse(reply);
    }

    private Reply send(List<String> secret) {
        assertThat(operation.parameters())
                .extracting(parameter -> parameter.get("name").asText())
                .as("the parameters of %s", operation.id())
                .containsAll(arguments.keySet());
        List<String> sent = new ArrayList<>(headers);
        sent.addAll(secret);
        String path = operation.path();
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (JsonNode parameter : operation.parameters()) {
            String name = parameter.get("name").asText();
            String what = name + " of " + operation.id();
            JsonNode value = arguments.get(name);
            if (value == null) {
                assertThat(parameter.path("required").asBoolean())
                        .as("whether %s is required", what)
                        .isFalse();
                continue;
            }
            document.check(what, parameter.get("schema"), value);
            switch (parameter.get("in").asText()) {
                case "path" -> path = path.replace("{" + name + "}", value.asText());
                case "query" -> query.add(name + "=" + URLEncoder.encode(value.asText(), UTF_8));
                default -> sent.addAll(List.of(name, value.asText()));
            }
        }
        return arcade.send(operation.method(), path + query, body, sent.toArray(String[]::new))
                .join();
    }

    private void checkRequest(String type, Map<String, ?> value) {
        JsonNode content = operation.node().at("/requestBody/content");
        String what = "the request of " + operation.id();
        assertThat(namesIn(content)).as(what).contains(type);
        document.check(what, content.get(type).get("schema"), Json.MAPPER.valueToTree(value));
    }

    private JsonNode checkResponse(Reply reply) {
        String what = "the " + reply.status() + " of " + operation.id();
        JsonNode responses = operation.node().get("responses");
        String key = reply.status() < 400 ? Integer.toString(reply.status()) : "default";
        assertThat(namesIn(responses)).as(what).contains(key);
        JsonNode content = document.resolve(responses.get(key)).path("content");
        if (content.isMissingNode()) {
            assertThat(reply.text()).as(what).isEmpty();
            return MissingNode.getInstance();
        }
        String type = content.has("*/*") ? "*/*" : reply.contentType().replaceFirst(";.*", "");
        assertThat(namesIn(content)).as(what).contains(type);
        assertThat(reply.text()).as(what).isNotEmpty();
        JsonNode value = type.endsWith("json") ? reply.json() : Json.MAPPER.valueToTree(reply.text());
        document.check(what, content.get(type).get("schema"), value);
        return value;
    }
}
