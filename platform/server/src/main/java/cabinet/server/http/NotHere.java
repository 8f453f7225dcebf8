package cabinet.server.http;

import io.javalin.http.HttpStatus;

/** A 404 for something that another node may have. */
public final class NotHere extends Problem {
    private static final long serialVersionUID = 1;

    public NotHere(String detail) {
        super(HttpStatus.NOT_FOUND, detail);
    }
}
