package cabinet.script.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.script.frame.Frame;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A runner as the operating system sees it. */
final class RunnerProcess {
    /** Four million numbers, and a little more. */
    private static final int MAX_FRAME_BYTES = 32_100_000;

    private static final int KEPT_CHARACTERS = 64_000;
    private static final Duration TIME_FOR_LAST_WORDS = Duration.ofSeconds(1);
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+)");

    /** How a process ended, and the end of what it wrote to standard error. */
    record Exit(int status, String lastWords) {}

    private final RunnerProgram program;
    private final Process process;
    private final CompletableFuture<String> lastWords = new CompletableFuture<>();

    RunnerProcess(RunnerProgram program, RunnerLimits limits) throws IOException {
        this.program = program;
        ProcessBuilder builder = new ProcessBuilder(program.command(limits));
        // The host's environment holds its secrets.
        builder.environment().clear();
        builder.environment().put("TZ", "UTC");
        builder.environment().put("LC_ALL", "C.UTF-8");
        this.process = builder.start();
        Thread listener = new Thread(this::listen, "runner-errors");
        listener.setDaemon(true);
        listener.start();
    }

    void send(Frame frame) throws IOException {
        frame.write(process.getOutputStream());
    }

    Frame receive() throws IOException {
        return Frame.read(process.getInputStream(), MAX_FRAME_BYTES);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    Duration cpu() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }

    /** Only Linux says; elsewhere it is 0. */
    long residentMegabytes() {
        try {
            Matcher found = RESIDENT.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return found.find() ? Long.parseLong(found.group(1)) / 1024 : 0;
        } catch (IOException unknown) {
            return 0;
        }
    }

    void kill() {
        process.toHandle().destroyForcibly();
    }

    /** The same, but it may first say where its script is. It does not block. */
    void killAfterLastWords() {
        try {
            program.demandStack(process);
            killSoon();
        } catch (IOException e) {
            kill();
        }
    }

    /** Waits for a process whose pipes have closed. */
    Exit exit() {
        killSoon();
        int status = process.onExit().join().exitValue();
        return new Exit(
                status,
                lastWords
                        .completeOnTimeout("", TIME_FOR_LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS)
                        .join());
    }

    private void killSoon() {
        var unused = process.onExit()
                .completeOnTimeout(process, TIME_FOR_LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS)
                .thenRun(this::kill);
    }

    /** A runner writes a NUL each second, and so learns when nobody is listening any more. */
    private void listen() {
        StringBuilder heard = new StringBuilder();
        char[] buffer = new char[4096];
        try (Reader errors = new InputStreamReader(process.getErrorStream(), UTF_8)) {
            for (int count = errors.read(buffer); count >= 0; count = errors.read(buffer)) {
                heard.append(new String(buffer, 0, count).replace("\0", ""));
                heard.delete(0, Math.max(0, heard.length() - KEPT_CHARACTERS));
            }
        } catch (IOException closed) {
            // What was heard so far is all that there will be.
        }
        lastWords.complete(heard.toString());
    }
}
