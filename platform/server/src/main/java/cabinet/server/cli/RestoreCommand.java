package cabinet.server.cli;

import cabinet.server.backup.Restore;
import cabinet.server.storage.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Make a data folder, or fill a PostgreSQL database, from a backup.")
final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A file made by cabinet backup.")
    Path file;

    @Option(names = "--data", paramLabel = "DIR", description = "An empty or new folder; ./data by default.")
    Path data = Path.of(Objects.requireNonNullElse(ServeCommand.Environment.get("DATA"), "data"));

    @Option(names = "--database-url", paramLabel = "URL", description = "An empty PostgreSQL database to fill instead.")
    @Nullable
    String databaseUrl = ServeCommand.Environment.get("DATABASE_URL");

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        Restore restore = new Restore(file);
        if (databaseUrl != null) {
            try (Database database = Database.shared(databaseUrl, restore.schemaVersion())) {
                restore.into(database, database.sharedStore());
            }
            command.commandLine().getOut().println("Restored. Start the hosts with the same --database-url.");
            return 0;
        }
        restore.intoFolder(data);
        command.commandLine().getOut().printf("Restored. Start the host with: cabinet serve --data %s%n", data);
        return 0;
    }
}
