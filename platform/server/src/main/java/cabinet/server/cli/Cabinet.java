package cabinet.server.cli;

import cabinet.server.modding.DevCommand;
import cabinet.server.modding.NewCommand;
import cabinet.server.modding.PackCommand;
import cabinet.server.modding.RerunCommand;
import cabinet.server.modding.SimulateCommand;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. Every failure is one line that names the cause, never a stack trace. */
@Command(
        name = "cabinet",
        description = "A host for real-time multiplayer games.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ServeCommand.class,
            PluginCommand.class,
            BotsCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RehearseCommand.class,
            NewCommand.class,
            DevCommand.class,
            PackCommand.class,
            SimulateCommand.class,
            RerunCommand.class,
            BenchCommand.class,
        })
public final class Cabinet {
    /** A mistyped option is quoted back, and its value may be a URL with a password. */
    private static final Pattern SECRETS = Pattern.compile("(?i)(password=|://(?=[^\\s']*@))[^\\s']+");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    public static void main(String[] arguments) {
        // Or each thread keeps a direct buffer as large as its largest write, and H2's grow with the database.
        System.setProperty("jdk.nio.maxCachedBufferSize", Integer.toString(256 * 1024));
        // Libraries and games then change case and write numbers alike on every machine, Turkish and Arabic ones too.
        Locale.setDefault(Locale.ROOT);
        System.exit(commandLine().execute(arguments));
    }

    public static CommandLine commandLine() {
        CommandLine commands = new CommandLine(new Cabinet());
        commands.getCommandSpec()
                .version("Cabinet " + Cabinet.class.getPackage().getImplementationVersion());
        return commands.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, arguments) -> {
                    CommandLine command = e.getCommandLine();
                    fail(
                            command,
                            e.getMessage() + "; see " + command.getCommandSpec().qualifiedName() + " --help");
                    return CommandLine.ExitCode.USAGE;
                })
                .setExecutionExceptionHandler((e, command, parsed) -> {
                    fail(command, describe(e));
                    return CommandLine.ExitCode.SOFTWARE;
                });
    }

    /** The JDK's message for a file that may not be opened is its path alone. */
    private static String describe(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException wrapper ? wrapper.getCause() : failure;
        if (cause instanceof AccessDeniedException denied) {
            return "the user " + System.getProperty("user.name") + " may not open " + denied.getFile()
                    + "; change its owner or its permissions";
        }
        return Objects.toString(Objects.requireNonNull(cause).getMessage(), cause.toString());
    }

    private static void fail(CommandLine command, String cause) {
        command.getErr()
                .println("cabinet: "
                        + SECRETS.matcher(cause.strip().replaceAll("\\s*\\R\\s*", " "))
                                .replaceAll("$1***"));
    }
}
