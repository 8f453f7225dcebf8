package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes every match that a filter admits, a page at a time, so memory stays the same however many there are. */
public record HistoryExport(History history, HistoryFilter filter) {
    private static final int PAGE = 200;
    private static final int CELLS_OF_A_STANDING = 7;

    private static final List<String> COLUMNS = List.of(
            "matchId",
            "gameType",
            "version",
            "outcome",
            "startedAt",
            "endedAt",
            "room",
            "options",
            "place",
            "name",
            "identity",
            "bot",
            "team",
            "dropped",
            "statistics",
            "presumed",
            "teamScore");

    /** A formula's first character, or text that a spreadsheet would turn into a number, a date or a truth value. */
    private static final Pattern NOT_TAKEN_AS_TEXT =
            Pattern.compile("(?is)\\s*([-+=@'#＝＋－＠].*|[\\p{Sc}(.,]*\\p{Nd}.*|true|false"
                    + "|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\\p{L}*[-/ .]*\\d.*)");

    /** An array of whole records. */
    public void json(OutputStream out) throws IOException {
        SequenceWriter array = Json.MAPPER
                .writer()
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .writeValuesAsArray(out);
        forEachPage(array::writeAll);
        // Not on a failure, which must not look like the end.
        array.close();
    }

    /** A row for each standing. */
    public void csv(OutputStream out) throws IOException {
        // Without the byte order mark, Excel reads names in the system's own encoding.
        out.write("\uFEFF".getBytes(StandardCharsets.UTF_8));
        SequenceWriter table = new CsvMapper()
                .writer(CsvSchema.emptySchema().withLineSeparator("\r\n"))
                .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                .writeValues(out);
        table.write(COLUMNS);
        forEachPage(matches -> {
            for (MatchRecord match : matches) table.writeAll(rows(match));
        });
        table.close();
    }

    private interface PageWriter {
        void write(List<MatchRecord> matches) throws IOException;
    }

    private void forEachPage(PageWriter writer) throws IOException {
        for (HistoryCursor after = HistoryCursor.NEWEST; after != null; ) {
            History.Page page = history.page(filter, after, PAGE);
            writer.write(page.matches());
            after = page.next();
        }
    }

    private static List<List<String>> rows(MatchRecord match) {
        List<String> head = List.of(
                match.matchId(),
                text(match.gameType()),
                match.version().matches("\\d+\\.\\d+\\.\\d+") ? match.version() : text(match.version()),
                match.state(),
                match.startedAt().toString(),
                Objects.toString(match.endedAt(), ""),
                text(match.room()),
                Json.write(match.options()));
        if (match.standings().isEmpty())
            return List.of(row(head, Collections.nCopies(CELLS_OF_A_STANDING, ""), match, null));
        return match.standings().stream()
                .map(line -> row(head, cells(line, match.people().get(line.player())), match, line.teamScore()))
                .toList();
    }

    /** New columns go at the end, so that a sheet which reads by position goes on working. */
    private static List<String> row(
            List<String> head, List<String> cells, MatchRecord match, @Nullable Integer teamScore) {
        List<String> tail = List.of(String.valueOf(match.presumed()), Objects.toString(teamScore, ""));
        return Stream.of(head, cells, tail).flatMap(List::stream).toList();
    }

    private static List<String> cells(Standing line, MatchRecord.@Nullable Person person) {
        return List.of(
                Objects.toString(line.place(), ""),
                text(line.name()),
                person == null ? "" : Objects.toString(person.identity(), ""),
                String.valueOf(line.bot()),
                text(line.team()),
                String.valueOf(line.dropped()),
                Json.write(line.statistics()));
    }

    private static String text(@Nullable String value) {
        if (value == null) return "";
        // Where the list separator is a semicolon, a spreadsheet may begin a cell after one.
        String whole = value.replaceAll("([;\\t])(?=[\\s\"]*[-+=@])", "$1'");
        return NOT_TAKEN_AS_TEXT.matcher(whole).matches() ? "'" + whole : whole;
    }
}
