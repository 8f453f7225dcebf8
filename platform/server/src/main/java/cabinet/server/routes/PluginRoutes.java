package cabinet.server.routes;

import cabinet.server.http.LiveFeeds;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.http.Uploads;
import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.registry.PluginAdmin;
import cabinet.server.registry.RegistryChange;
import cabinet.server.storage.DiskErrors;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;

/** The admin routes of the registry. */
public record PluginRoutes(PluginAdmin plugins, RequestAudit audit, LiveFeeds feeds) implements Routes {
    private static final String PLUGINS = "/api/admin/plugins";
    private static final String PLUGIN = PLUGINS + "/{plugin}";
    private static final String VERSION = PLUGIN + "/versions/{version}";

    private static final String FILE_NAME = "cabinet.upload";

    /** A file at the limit, and the form around it. */
    private static final int MAX_FORM_BYTES = PluginPacker.MAX_PACKED_BYTES + 64 * 1024;

    private static final int MAX_NAME_CHARS = 100;

    @Override
    public void addTo(RoutesConfig routes) {
        LiveFeeds.Topic listing = () -> Optional.of(plugins.listing());
        routes.get(PLUGINS, request -> request.json(plugins.listing()));
        routes.ws(PLUGINS + "/live", socket -> feeds.serve(socket, context -> listing));
        routes.get(PLUGINS + "/faults/{id}", this::showFault);
        // After the handler that checks admins, so that a stranger's upload is never read.
        routes.before(PLUGINS, request -> Uploads.receive(request, plugins.uploadFolder(), MAX_FORM_BYTES));
        routes.post(PLUGINS, audited(this::install));
        routes.post(PLUGIN + "/disable", audited(request -> plugins.disable(plugin(request))));
        routes.post(PLUGIN + "/rollback", audited(request -> plugins.rollBack(plugin(request))));
        for (String path : new String[] {PLUGIN, VERSION}) {
            routes.post(path + "/enable", audited(request -> plugins.enable(plugin(request), version(request))));
            routes.delete(path, audited(request -> plugins.remove(plugin(request), version(request))));
        }
    }

    private void showFault(Context request) {
        request.json(Optional.of(request.pathParam("id"))
                .filter(id -> id.matches("\\d{1,18}"))
                .flatMap(id -> plugins.stackTrace(Long.parseLong(id)))
                .map(trace -> Map.of("stackTrace", trace))
                .orElseThrow(() -> Problem.notFound("no such fault is kept")));
    }

    private RegistryChange install(Context request) throws IOException {
        Part part = uploaded(request);
        request.attribute(FILE_NAME, part.getSubmittedFileName());
        try (InputStream content = part.getInputStream()) {
            RegistryChange change = plugins.install(content);
            if (change.changed()) request.status(HttpStatus.CREATED);
            return change;
        } finally {
            part.delete();
        }
    }

    /** Straight from the servlet request, since Javalin has one size limit for the uploads of all routes. */
    private Part uploaded(Context request) throws IOException {
        if (request.req().getContentLengthLong() > MAX_FORM_BYTES) throw PluginPacker.tooLarge();
        var limits = new MultipartConfigElement(plugins.uploadFolder().toString(), -1, MAX_FORM_BYTES, 1);
        request.req().setAttribute(ServletContextRequest.MULTIPART_CONFIG_ELEMENT, limits);
        try {
            Part part = request.req().getPart("file");
            if (part != null) return part;
        } catch (IOException | ServletException | IllegalStateException e) {
            if (ExceptionUtils.getRootCauseMessage(e).contains("max length")) throw PluginPacker.tooLarge();
            if (DiskErrors.reasonIn(e).isPresent())
                throw new IOException("cannot keep the upload in " + limits.getLocation(), e);
        }
        throw Problem.badRequest(
                "send the plugin as the field \"file\" of a multipart form, as curl -F file=@FILE does");
    }

    private static String plugin(Context request) {
        return request.pathParam("plugin");
    }

    private static @Nullable String version(Context request) {
        return request.pathParamMap().get("version");
    }

    private Handler audited(IOFunction<Context, RegistryChange> action) {
        return request -> {
            try {
                RegistryChange change = action.apply(request);
                audit.record(request, change.message());
                request.json(change);
            } catch (PluginRefusal refusal) {
                String file = request.attribute(FILE_NAME);
                String what = file == null ? "" : " " + StringUtils.abbreviate(file, MAX_NAME_CHARS);
                audit.record(request, "Refused" + what + ": " + refusal.getMessage());
                throw new Problem(statusOf(refusal), String.valueOf(refusal.getMessage()));
            }
        };
    }

    private static HttpStatus statusOf(PluginRefusal refusal) {
        return switch (refusal.kind()) {
            case TOO_LARGE -> HttpStatus.CONTENT_TOO_LARGE;
            case CONFLICT -> HttpStatus.CONFLICT;
            case INCOMPLETE, FAULTY -> HttpStatus.UNPROCESSABLE_CONTENT;
        };
    }
}
