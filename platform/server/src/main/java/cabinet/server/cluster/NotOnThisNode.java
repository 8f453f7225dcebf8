package cabinet.server.cluster;

import cabinet.server.http.Problem;
import io.javalin.http.HttpStatus;

/** A 404 for something that lives on one node, so that the {@link RequestRouter} looks for it on the others. */
public final class NotOnThisNode extends Problem {
    private static final long serialVersionUID = 1;

    public NotOnThisNode(String detail) {
        super(HttpStatus.NOT_FOUND, detail);
    }
}
