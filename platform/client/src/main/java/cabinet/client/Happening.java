package cabinet.client;

/** An event as a client gets it: its name, the ID of the entity it happened to, and its plain value. */
public record Happening(String name, int entity, Object value) {}
