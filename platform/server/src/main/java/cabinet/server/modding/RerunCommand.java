package cabinet.server.modding;

import cabinet.api.GameType;
import cabinet.engine.Resources;
import cabinet.engine.sim.Simulation;
import cabinet.server.background.LogLabel;
import cabinet.server.journal.DamagedJournal;
import cabinet.server.journal.JournalReader;
import cabinet.server.json.Json;
import cabinet.server.match.MatchNote;
import cabinet.server.match.SavedMatch;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.server.plugin.ScriptOptions;
import cabinet.wire.Outcome;
import cabinet.wire.Schema;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cabinet rerun}. A Java game runs on this one thread with no watchdog, so a debugger may hold it. */
@Command(
        name = "rerun",
        description = "Plays a match's journal again, with no host. It fails if the game throws.",
        sortOptions = false)
public final class RerunCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "JOURNAL", description = "As an admin downloads it from the match's record.")
    Path journal;

    @Option(
            names = "--plugin",
            required = true,
            paramLabel = "FILE_OR_DIR",
            description =
                    "The version that played the match, or a fixed one: a plugin, its folder, or the ID of a bundled game.")
    Path source;

    @Option(names = "--json", description = "Prints one JSON line, and nothing else.")
    boolean json;

    @Mixin
    ScriptOptions scripts = new ScriptOptions();

    @Mixin
    DebuggerOptions debugger = new DebuggerOptions();

    @Override
    public Integer call() throws IOException {
        SavedMatch saved = readSavedMatch();
        RerunReport report;
        try (TemporaryFolder scratch = new TemporaryFolder()) {
            Project project = Project.named(source, scratch.folder());
            try (PluginVersionLoader loader =
                    new PluginVersionLoader(scratch.folder(), scripts.settings(debugger.of(project, true)))) {
                report = project.withBuild(built -> rerun(saved, loader, built));
            }
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) out.println(Json.write(report));
        else print(report, saved, out);
        out.flush();
        return report.error() == null ? 0 : 1;
    }

    private RerunReport rerun(SavedMatch saved, PluginVersionLoader loader, Path built) throws IOException {
        if (debugger.inspect)
            spec.commandLine()
                    .getErr()
                    .printf("Waiting for a debugger: %s%n", debugger.howToAttach())
                    .flush();
        try (LoadedPlugin plugin = loader.load(built);
                Resources resources = new Resources();
                JournalReader entries = open()) {
            MatchNote.Opened opened = saved.opened();
            GameType type = typeOf(opened, plugin);
            LogLabel.set(opened.matchId());
            return RerunReport.of(plugin.define(type, resources, opened.seed()), saved, entries);
        }
    }

    private SavedMatch readSavedMatch() throws IOException {
        if (!Files.isRegularFile(journal)) throw new IOException(journal + " is not a file");
        try (JournalReader reader = open()) {
            return reader.readSavedMatch();
        } catch (DamagedJournal e) {
            throw new IOException(journal + " cannot be rerun: " + e.getMessage(), e);
        }
    }

    private JournalReader open() throws IOException {
        return new JournalReader(Files.newInputStream(journal));
    }

    private GameType typeOf(MatchNote.Opened opened, LoadedPlugin plugin) {
        Simulator game = plugin.gameTypes().stream()
                .map(type -> Simulator.of(type, plugin))
                .filter(one -> one.info().id().equals(opened.gameType()))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("the journal is of the game type \"%s\", which %s does not have"
                                .formatted(opened.gameType(), source)));
        requireSame("input", opened.inputs(), game.info().schema().inputs());
        requireSame("command", opened.commands(), game.info().schema().commands());
        return game.type();
    }

    /** More may follow them. They are compared as text, in which a number has no type. */
    private static void requireSame(String kind, List<Schema.Accepted> then, List<Schema.Accepted> now) {
        for (int i = 0; i < then.size(); i++) {
            if (i < now.size() && Json.write(then.get(i)).equals(Json.write(now.get(i)))) continue;
            throw new IllegalArgumentException(
                    "this version does not declare the %s \"%s\" as the journal's did; keep its codec and its place among the %ss"
                            .formatted(kind, then.get(i).name(), kind));
        }
    }

    private static void print(RerunReport report, SavedMatch saved, PrintWriter out) {
        MatchNote.Opened opened = saved.opened();
        out.println(printable("Match %s of %s %s".formatted(report.matchId(), report.gameType(), report.version())));
        if (opened.engine() != Simulation.REVISION) {
            out.printf(
                    "It was played by revision %d of the engine, and this is %d.%n",
                    opened.engine(), Simulation.REVISION);
        }
        if (report.hostError() != null) out.println(printable("On its host it ended with: " + report.hostError()));
        if (report.differsAtTick() == null) {
            out.printf("The state agrees with the journal's at all %d checks.%n", report.checked());
        } else {
            out.printf(
                    "The state differs from the journal's by tick %d: this version plays otherwise, or %s.%n",
                    report.differsAtTick(), printable(saved.whyItMayDiffer(report.scriptEngine())));
        }
        RerunReport.Thrown error = report.error();
        if (error != null) {
            out.printf(
                    "The game throws at tick %d:%n%s%n",
                    error.tick(), printable(error.stackTrace().strip()));
        } else if (report.outcome() == Outcome.CRASHED && report.lastTickWasWhole()) {
            out.printf(
                    "Nothing is thrown up to the journal's end at tick %d. But the host failed after that tick, and a rerun shows no fault that needs a viewer or a clock.%n",
                    report.ticks());
        } else if (report.outcome() == Outcome.CRASHED) {
            out.printf("This version gets past the crash, to the journal's end at tick %d.%n", report.ticks());
        } else {
            out.printf("The journal ends at tick %d, in the state %s.%n", report.ticks(), report.stateHash());
            if (report.outcome() == null)
                out.println("The match had not ended by then: it was still open, or the file is cut short.");
        }
    }

    /** A player's text must not steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\t\\n]]", " ");
    }
}
