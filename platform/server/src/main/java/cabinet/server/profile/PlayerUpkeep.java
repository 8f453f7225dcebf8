package cabinet.server.profile;

import cabinet.server.background.BackgroundThread;
import cabinet.server.identity.NameRedactor;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.Collectors;

/** Looks up the names of those who played before players had rows, and deletes the leaderboards of past days and weeks. */
public final class PlayerUpkeep implements AutoCloseable {
    private final Profiles profiles;
    private final BackgroundThread thread = new BackgroundThread("player-upkeep");

    public PlayerUpkeep(Profiles profiles, InstantSource clock) {
        this.profiles = profiles;
        thread.soon(this::nameSome);
        thread.every(Duration.ofHours(1), () -> profiles.scores().prune(clock.instant()));
    }

    @Override
    public void close() {
        thread.close();
    }

    private void nameSome() {
        List<String> unnamed = profiles.players().someWithoutName();
        if (unnamed.isEmpty()) return;
        profiles.players()
                .nameIfUnnamed(unnamed.stream()
                        .collect(Collectors.toMap(
                                id -> id,
                                id -> profiles.history().lastNameOf(id).orElse(NameRedactor.ERASED))));
        thread.soon(this::nameSome);
    }
}
