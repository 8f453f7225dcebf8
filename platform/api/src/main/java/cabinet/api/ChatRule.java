package cabinet.api;

import java.util.List;
import java.util.Optional;

/** Decides who is shown a line of {@linkplain Rules#chat chat}. It may change the world, as for a right guess. */
@FunctionalInterface
public interface ChatRule {
    /** Those who are to see it beside its speaker, or empty for all whom it was meant for. */
    Optional<List<Player>> hearers(World world, Player speaker, String text);
}
