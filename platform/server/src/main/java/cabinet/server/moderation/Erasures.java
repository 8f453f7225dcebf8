package cabinet.server.moderation;

import cabinet.server.history.History;
import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.match.MatchReport;
import cabinet.server.match.Matches;
import cabinet.server.players.PlayerRows;
import cabinet.server.profile.Profiles;
import cabinet.server.registry.Registry;
import cabinet.server.replay.Replays;
import cabinet.server.resume.JournalErasure;
import cabinet.server.rooms.Rooms;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Tickets;
import cabinet.server.storage.Database;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Erases a player from all that is stored, and from this host's running matches. */
public final class Erasures {
    private final History history;
    private final Replays replays;
    private final JournalErasure journals;
    private final Matches matches;
    private final Registry registry;
    private final Bans bans;
    private final ChatReports chat;
    private final Rooms rooms;
    private final Profiles profiles;
    private final RecordedNames recordedNames;

    public Erasures(
            Database database,
            History history,
            Replays replays,
            JournalErasure journals,
            Matches matches,
            Registry registry,
            Bans bans,
            ChatReports chat,
            Rooms rooms,
            Profiles profiles) {
        this.profiles = profiles;
        this.history = history;
        this.replays = replays;
        this.journals = journals;
        this.matches = matches;
        this.registry = registry;
        this.bans = bans;
        this.chat = chat;
        this.rooms = rooms;
        this.recordedNames = new RecordedNames(database);
    }

    /**
     * Returns from how many matches.
     *
     * @param player a name or an identity, as an admin typed it. The name of an account stands for all of it.
     */
    public int erase(String player) throws IOException {
        Optional<String> account = accountNamed(player);
        int asAccount = account.isPresent() ? erase(account.get()) : 0;
        History.Erased erased = eraseRows(player);
        Set<String> names = new HashSet<>(erased.names());
        // The name as typed too, since the records may have lost it at an earlier erasure.
        if (!PlayerSearchTerms.isIdentity(player)) names.add(player.strip());
        NameRedactor redactor = new NameRedactor(names);
        registry.redact(redactor);
        bans.redact(redactor);
        chat.erase(PlayerSearchTerms.parse(player), redactor, redactor);
        rooms.erase(PlayerSearchTerms.parse(player), redactor);
        return asAccount + erased.matches();
    }

    /** At the player's own wish. What others have written is left alone, or anybody could blot out a word by taking it for a name. */
    public int eraseOwn(String identity) throws IOException {
        History.Erased erased = eraseRows(identity);
        rooms.erase(identity, new NameRedactor(Set.of()));
        chat.erase(identity, new NameRedactor(erased.names()), new NameRedactor(Set.of()));
        matches.freeSeats((guest, matchId) -> Optional.of(Tickets.Gone.of(Departure.LEFT, matchId))
                .filter(gone -> identity.equals(guest.identity())));
        return erased.matches();
    }

    /** Once every node has erased the player. Until then the others need the account, to know who is meant. */
    public void finish(String player) {
        if (PlayerSearchTerms.isIdentity(player)) {
            profiles.erase(PlayerSearchTerms.parse(player));
        } else {
            accountNamed(player).ifPresent(profiles::erase);
            profiles.players().eraseName(player);
        }
    }

    private Optional<String> accountNamed(String typed) {
        return profiles.players().accountNamed(typed).map(PlayerRows.PlayerRow::id);
    }

    private History.Erased eraseRows(String player) throws IOException {
        List<MatchReport> running =
                matches.all().stream().flatMap(match -> match.report().stream()).toList();
        String key = PlayerSearchTerms.parse(player);
        History.Erased erased = history.erase(key, running);
        // After the records, which keep any journal that is closed from now on from being kept.
        journals.erase(key);
        recordedNames.erase(player);
        profiles.saves().flush();
        replays.tidySoon();
        return erased;
    }
}
