package cabinet.api;

/** Who is sent an event, or a system's components. */
public interface Delivery {
    /** Narrows the audience from everyone. */
    Delivery to(Audience audience);

    /** Shows a spectator what the player they follow sees. Otherwise spectators get only what everyone gets. */
    Delivery andSpectators();

    /** Shows it to the shared screens of a room too. Otherwise they get only what everyone gets. */
    Delivery andScreens();
}
