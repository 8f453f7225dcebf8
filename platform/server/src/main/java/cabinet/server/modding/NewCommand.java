package cabinet.server.modding;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cabinet new}. */
@Command(name = "new", description = "Makes a small, complete game to start from.")
public final class NewCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "A new or empty folder. Its name becomes the game type's ID.")
    Path folder;

    @Option(names = "--lang", paramLabel = "js|ts|java", description = "The language of the rules; js by default.")
    Scaffold.Language language = Scaffold.Language.JS;

    @Override
    public Integer call() throws IOException {
        Scaffold scaffold = Scaffold.in(folder);
        scaffold.write(language);
        PrintWriter out = spec.commandLine().getOut();
        out.println("Made the game type " + scaffold.id() + " in " + folder + ". Play it with:");
        String typed = folder.toString().contains(" ") ? "\"" + folder + "\"" : folder.toString();
        if (language == Scaffold.Language.TS) out.println("  npm install --prefix " + typed);
        out.println("  cabinet dev " + typed);
        out.flush();
        return 0;
    }
}
