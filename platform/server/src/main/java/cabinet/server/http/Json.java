package cabinet.server.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The host's one way to read and write JSON. Hand it no class of a plugin: its caches would pin the class loader. */
public final class Json {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private Json() {}

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a request's body, or throws a {@link Problem} that says what is wrong with it. */
    public static <T> T body(Context request, Class<T> type) {
        try {
            T value = MAPPER.readValue(RequestBodies.of(request), type);
            if (value == null) throw Problem.badRequest("the body must be a JSON object");
            return value;
        } catch (JsonMappingException e) {
            if (e.getPath().isEmpty()) throw Problem.badRequest("the body must be one JSON object");
            throw Problem.badRequest(
                    "\"" + e.getPath().get(0).getFieldName() + "\" has the wrong type or is not valid JSON");
        } catch (JsonProcessingException e) {
            throw Problem.badRequest("the body is not valid JSON" + placeOf(e));
        } catch (IOException e) {
            throw Problem.badRequest("the body could not be read as JSON text");
        }
    }

    private static String placeOf(JsonProcessingException e) {
        JsonLocation at = e.getLocation();
        return at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr();
    }
}
