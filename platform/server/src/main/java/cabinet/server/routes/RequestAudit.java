package cabinet.server.routes;

import cabinet.server.admin.AuditLog;
import cabinet.server.http.ForwardedCaller;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ties an admin's request to its entry in the audit log. {@link AdminAuthRoutes} enters each request that is not a read
 * before it is carried out, so a route cannot forget to; the route adds what it did, in words.
 */
public final class RequestAudit implements Routes {
    private static final Logger LOG = LoggerFactory.getLogger(RequestAudit.class);
    private static final String ADMIN = "audit.admin";
    private static final String ENTRY = "audit.entry";

    /** @param vouchedFor whether the request came in somewhere else, where its entry will be finished */
    private record Admin(String actor, String address, boolean vouchedFor) {}

    private final AuditLog log;

    public RequestAudit(AuditLog log) {
        this.log = log;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.after(this::finish);
        routes.get("/api/admin/audit", this::page);
    }

    /** Says what a request to an admin route did, such as "Took a backup". This also enters a read, as an export. */
    void record(Context request, String action) {
        record(request, action, new AuditLog.Subject(null, null, null));
    }

    /** The same, about somebody. */
    void record(Context request, String action, AuditLog.Subject subject) {
        log.describe(begin(request), action, subject);
    }

    void admit(Context request, String actor, InetAddress address) {
        request.attribute(ADMIN, new Admin(actor, address.getHostAddress(), false));
    }

    /** Goes on with a request that was admitted somewhere else, in the entry that was begun there. */
    void resume(Context request, ForwardedCaller.Admin admin, InetAddress address) {
        request.attribute(ADMIN, new Admin(admin.actor(), address.getHostAddress(), true));
        request.attribute(ENTRY, admin.auditEntry());
    }

    Optional<ForwardedCaller.Admin> adminOf(Context request) {
        return Optional.ofNullable(request.<Admin>attribute(ADMIN))
                .map(admin -> new ForwardedCaller.Admin(admin.actor, request.attribute(ENTRY)));
    }

    /** The ID of the request's entry, which is made if it has none. */
    long begin(Context request) {
        Long begun = request.attribute(ENTRY);
        if (begun != null) return begun;
        Admin admin = Objects.requireNonNull(request.attribute(ADMIN), "not an admin route");
        long id = log.begin(admin.actor, admin.address, request.method().name() + " " + request.path());
        request.attribute(ENTRY, id);
        return id;
    }

    private void finish(Context request) {
        Admin admin = request.attribute(ADMIN);
        Long id = request.attribute(ENTRY);
        if (admin == null || admin.vouchedFor || id == null) return;
        try {
            log.finish(id, request.statusCode());
        } catch (RuntimeException e) {
            // The action is done, and its answer must not say otherwise.
            LOG.error("Audit entry {} is left without its status", id, e);
        }
    }

    private void page(Context request) {
        String after = request.queryParam("after");
        if (after != null && !after.matches("\\d{1,18}")) {
            throw Problem.badRequest("\"after\" must be the \"next\" of the page before");
        }
        request.json(log.pageAfter(after == null ? Long.MAX_VALUE : Long.parseLong(after)));
    }
}
