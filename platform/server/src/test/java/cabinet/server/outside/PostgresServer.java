package cabinet.server.outside;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.Jdbi;

/** PostgreSQL with a password. */
public final class PostgresServer extends Daemon {
    /** It refuses to run as root. */
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    private final Path programs =
            Programs.find("initdb", debianFolders()).toRealPath().getParent();
    private int databases;

    public PostgresServer() throws IOException {
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres"));
        }
        Files.writeString(folder.resolve("password"), PASSWORD);
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                "cabinet",
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-sync");
        start();
    }

    /** The URL of a new, empty database. */
    public synchronized String newDatabase() {
        String name = "cabinet" + ++databases;
        Jdbi.create(url("postgres")).useHandle(sql -> sql.execute("CREATE DATABASE " + name));
        return url(name);
    }

    /** Cuts off its clients, which a mere SIGTERM would wait for. */
    @Override
    public void stop() throws IOException {
        run("pg_ctl", "stop", "-D", "data", "-m", "fast");
        process.onExit().join();
    }

    @Override
    List<String> command() {
        return commandOf("postgres", "-D", "data", "-h", "127.0.0.1", "-p", "" + port, "-k", "", "-F");
    }

    @Override
    void greet() {
        Jdbi.open(url("postgres")).close();
    }

    private String url(String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + database + "?user=cabinet&password=" + ENCODED_PASSWORD;
    }

    private void run(String program, String... arguments) throws IOException {
        if (spawn(commandOf(program, arguments)).onExit().join().exitValue() != 0) {
            throw new IOException(Files.readString(folder.resolve("log")));
        }
    }

    private List<String> commandOf(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (ROOT) command.addAll(List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--init-groups"));
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    private static Path[] debianFolders() {
        File[] versions = Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
        return Arrays.stream(versions)
                .map(version -> version.toPath().resolve("bin"))
                .toArray(Path[]::new);
    }
}
