package cabinet.server.modding;

import cabinet.engine.Costs;
import cabinet.engine.Standing;
import cabinet.engine.match.BotMatch.Report;
import cabinet.engine.rules.GameInfo;
import cabinet.server.match.Resumption;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Prints simulated matches for a person to read. */
record SimulationPrinter(GameInfo info, int players, PrintWriter out) {
    private static final int LONGEST_MATCH_MINUTES = 240;

    void match(Report report, boolean first) {
        if (first) {
            String who = info.hasBots() ? "bots" : "players who hold random input, since it has no bots";
            out.printf("%s, with %d %s%n%n", info.schema().name(), players, who);
            out.printf("%6s %9s  %-16s  %s%n", "Seed", "Seconds", "State", "First place");
        }
        out.printf(
                Locale.ROOT,
                "%6d %9.1f  %-16s  %s%n",
                report.seed(),
                report.gameSeconds(),
                report.stateHash(),
                winners(report.standings()));
    }

    void totals(List<Report> reports, double hostNanosPerTick) {
        double ticks = Math.max(1, reports.stream().mapToLong(Report::ticks).sum());
        List<Costs.Cost> all =
                reports.stream().flatMap(report -> report.costs().stream()).toList();
        out.printf("%n%-16s %12s %12s %20s%n", "System", "Microseconds", "Of a tick", "Bytes/s to a player");
        for (String system : info.schema().systems()) {
            List<Costs.Cost> own =
                    all.stream().filter(cost -> cost.system().equals(system)).toList();
            row(system, sum(own, Costs.Cost::nanos) / ticks, sum(own, Costs.Cost::bytes) / ticks);
        }
        row("(on a host)", hostNanosPerTick, 0);
        row("all", sum(all, Costs.Cost::nanos) / ticks + hostNanosPerTick, sum(all, Costs.Cost::bytes) / ticks);
        out.printf("%nThe platform's row is bots, commands, timers, the replay and every player's packets.%n");
        out.printf("A host adds its sockets, and begins each tick with cold caches.%n");
        reports.get(0).warnings().stream()
                .filter(warning ->
                        reports.stream().allMatch(report -> report.warnings().contains(warning)))
                .forEach(warning -> out.printf("Warning: %s.%n", warning));
    }

    void resumption(Report report, Duration rerun) {
        double rerunSeconds = rerun.toNanos() / 1e9;
        long limit = Resumption.LONGEST_RERUN.toSeconds();
        out.printf(
                Locale.ROOT,
                "Seed %d repeats. Its %.0f s of play were rerun from the journal in %.1f s.%n",
                report.seed(),
                report.gameSeconds(),
                rerunSeconds);
        double minutes = limit / Math.max(rerunSeconds, 1e-6) * report.gameSeconds() / 60;
        if (minutes >= LONGEST_MATCH_MINUTES) out.printf("Its matches can be resumed after a restart.%n");
        else
            out.printf(
                    Locale.ROOT,
                    "Its matches can be resumed after a restart, up to an age of about %.0f minutes: a rerun may take %d s.%n",
                    minutes,
                    limit);
        if (!info.hasBots() && !info.schema().commands().isEmpty())
            out.printf("No command was tried, since the game has no bots to send any.%n");
        out.flush();
    }

    private void row(String name, double nanosPerTick, double bytesPerTick) {
        double percent = 100 * nanosPerTick * info.tickRate() / 1e9;
        double bytesPerSecond = bytesPerTick * info.tickRate() / players;
        out.printf(Locale.ROOT, "%-16s %12.1f %11.2f%% %20.0f%n", name, nanosPerTick / 1000, percent, bytesPerSecond);
    }

    private static long sum(List<Costs.Cost> costs, ToLongFunction<Costs.Cost> part) {
        return costs.stream().mapToLong(part).sum();
    }

    private static String winners(List<Standing> standings) {
        List<Standing> first = standings.stream()
                .filter(line -> Objects.equals(line.place(), 1))
                .toList();
        if (standings.size() > 1 && first.size() == standings.size()) return "a draw";
        return first.stream()
                .map(line -> Objects.requireNonNullElse(line.team(), line.name()))
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
