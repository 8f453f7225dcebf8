package cabinet.server.cluster;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.UUID;

/** Names a {@link Permit} between nodes. */
record PermitId(@JsonValue String text) {
    static final PermitId NONE = new PermitId("");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    PermitId {}

    static PermitId draw() {
        return new PermitId(UUID.randomUUID().toString());
    }
}
