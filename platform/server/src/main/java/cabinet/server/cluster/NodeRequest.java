package cabinet.server.cluster;

import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.json.Json;
import io.javalin.http.Context;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A request for another node.
 *
 * @param target the path and query
 * @param body in Base64
 */
record NodeRequest(String method, String target, Map<String, String> headers, String body, Forwarding forwarding) {
    /** The only headers passed on. An admin's token and cookie stay with the node that checked them. */
    private static final List<String> PASSED_ON = List.of("Cabinet-Guest", "Cabinet-Token", "Cabinet-Room-Key");

    /** A request of this node's own making. */
    static NodeRequest of(String method, String target, String json, Forwarding forwarding) {
        return new NodeRequest(method, target, Map.of(), encoded(json.getBytes(StandardCharsets.UTF_8)), forwarding);
    }

    /** A caller's request, as it came. */
    static NodeRequest passingOn(Context request, Forwarding forwarding) {
        return new NodeRequest(
                request.method().name(),
                targetOf(request),
                headersOf(request),
                encoded(RequestBodies.of(request)),
                forwarding);
    }

    /** For when the answer's body is needed here, though the caller gets none. */
    NodeRequest withGetForHead() {
        return method.equals("HEAD") ? new NodeRequest("GET", target, headers, body, forwarding) : this;
    }

    /** What a signature covers beside its envelope. */
    String contextFor(String node) {
        return Json.write(List.of(node, method, target, headers, body));
    }

    /** The same, as the receiving node works it out. */
    static String contextOf(Context request, String node) {
        return Json.write(List.of(
                node,
                request.method().name(),
                targetOf(request),
                headersOf(request),
                encoded(RequestBodies.of(request))));
    }

    private static String targetOf(Context request) {
        String target = request.path() + (request.queryString() == null ? "" : "?" + request.queryString());
        if (!target.matches("[\\w/?&=%.~+,:*-]+"))
            throw Problem.badRequest("the URL has characters that must be percent-encoded");
        return target;
    }

    private static Map<String, String> headersOf(Context request) {
        Map<String, String> headers = new TreeMap<>();
        for (String name : PASSED_ON) {
            String value = request.header(name);
            if (value != null && value.matches("[!-~]+")) headers.put(name, value);
        }
        return headers;
    }

    private static String encoded(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
