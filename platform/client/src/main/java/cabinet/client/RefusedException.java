package cabinet.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;

/** The host said no. The message is the problem document's detail. */
public final class RefusedException extends IOException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final transient JsonNode problem;

    RefusedException(int status, JsonNode problem) {
        super(problem.path("detail").asText("the host answered " + status));
        this.status = status;
        this.problem = problem;
    }

    public int status() {
        return status;
    }

    public JsonNode problem() {
        return problem;
    }

    /** False if the host may answer otherwise in a moment. */
    boolean isFinal() {
        return status < 500;
    }
}
