package cabinet.server.bench;

import cabinet.server.json.Json;
import cabinet.wire.Ticket;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** {@code cabinet serve} with default settings on free loopback ports, and what Linux says it has used. */
public final class HostProcess implements AutoCloseable {
    private static final Pattern READY = Pattern.compile("ready on (http://\\S+)");

    /** Linux reports CPU time in hundredths of a second on every architecture that Java runs on. */
    private static final double CLOCK_TICKS_PER_SECOND = 100;

    /** CPU seconds of all a process's threads, and of its children that have ended. */
    public record Cpu(double user, double system) {
        public static Cpu of(long pid) throws IOException {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return new Cpu(
                    (Long.parseLong(fields[11]) + Long.parseLong(fields[13])) / CLOCK_TICKS_PER_SECOND,
                    (Long.parseLong(fields[12]) + Long.parseLong(fields[14])) / CLOCK_TICKS_PER_SECOND);
        }

        /** The CPU seconds for which a hypervisor has kept this whole machine waiting. */
        static double stolen() throws IOException {
            return first("^cpu +(?:\\d+ ){7}(\\d+)", Files.readString(Path.of("/proc/stat"))) / CLOCK_TICKS_PER_SECOND;
        }

        public double total() {
            return user + system;
        }
    }

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String token = Ticket.draw(new SecureRandom()).toHex();
    private final Process process;
    private final URI url;

    /** The command is what comes before {@code serve}. */
    public HostProcess(List<String> command, Path data) throws IOException {
        this(command, data, 0, List.of());
    }

    /** The same on a given port, as for a restart, and with more options of {@code serve}. */
    public HostProcess(List<String> command, Path data, int port, List<String> options) throws IOException {
        if (!Files.exists(Path.of("/proc/self/stat"))) throw new IOException("measuring needs Linux, for its /proc");
        List<String> serve = new ArrayList<>(command);
        serve.addAll(List.of("serve", "--port", Integer.toString(port), "--data", data.toString()));
        serve.addAll(options);
        ProcessBuilder builder = new ProcessBuilder(serve).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().keySet().removeIf(name -> name.startsWith("CABINET_"));
        builder.environment().put("CABINET_ADMIN_TOKEN", token);
        process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher ready = READY.matcher(line);
            if (!ready.find()) continue;
            url = URI.create(ready.group(1));
            return;
        }
        throw new IOException("the host did not start");
    }

    /** Runs Cabinet as this process was run: the same Java, options and jar. */
    public static List<String> sameAsThisProcess() {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-jar", System.getProperty("java.class.path")));
        return command;
    }

    public URI url() {
        return url;
    }

    public String token() {
        return token;
    }

    public long pid() {
        return process.pid();
    }

    /** With that of its script runners. */
    public Cpu cpu() throws IOException {
        Cpu sum = new Cpu(0, 0);
        for (long pid : pids()) {
            Cpu one = Cpu.of(pid);
            sum = new Cpu(sum.user + one.user, sum.system + one.system);
        }
        return sum;
    }

    /** The same. */
    public double residentMiB() throws IOException {
        double kibibytes = 0;
        for (long pid : pids())
            kibibytes += first("VmRSS:\\s+(\\d+)", Files.readString(Path.of("/proc/" + pid + "/status")));
        return kibibytes / 1024;
    }

    /** The value of one series of {@code /metrics}. */
    public double metric(String series) throws IOException, InterruptedException {
        return first("(?m)^" + Pattern.quote(series) + " (\\S+)", send(request("/metrics")));
    }

    /** Posts JSON as an admin. Headers are names and values in turn. */
    public JsonNode post(String path, Object body, String... headers) throws IOException, InterruptedException {
        HttpRequest.Builder request = request(path).POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
        return Json.MAPPER.readTree(send(headers.length == 0 ? request : request.headers(headers)));
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return Json.MAPPER.readTree(send(request(path)));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private List<Long> pids() {
        return Stream.concat(Stream.of(process.toHandle()), process.children())
                .map(ProcessHandle::pid)
                .toList();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(url.resolve(path)).header("Authorization", "Bearer " + token);
    }

    private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() < 300) return response.body();
        throw new IOException(
                Json.MAPPER.readTree(response.body()).path("detail").asText());
    }

    private static double first(String pattern, String text) throws IOException {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) throw new IOException("the host reports nothing like " + pattern);
        return Double.parseDouble(found.group(1));
    }
}
