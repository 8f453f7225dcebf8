package cabinet.server.seat;

import com.fasterxml.jackson.databind.JsonNode;

/** A person's saved data for one game type, as it was read at this revision. Nobody changes the fields. */
public record SavedCopy(JsonNode fields, long revision) {}
