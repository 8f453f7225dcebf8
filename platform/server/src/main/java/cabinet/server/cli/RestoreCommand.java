package cabinet.server.cli;

import cabinet.server.backup.Restore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Make a data folder from a backup.")
final class RestoreCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A file made by cabinet backup.")
    Path file;

    @Option(names = "--data", paramLabel = "DIR", description = "An empty or new folder; ./data by default.")
    Path data = Path.of(Objects.requireNonNullElse(ServeCommand.Environment.get("DATA"), "data"));

    @Spec
    CommandSpec command;

    @Override
    public Integer call() throws IOException {
        new Restore(file).intoFolder(data);
        command.commandLine().getOut().printf("Restored. Start the host with: cabinet serve --data %s%n", data);
        return 0;
    }
}
