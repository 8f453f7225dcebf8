package cabinet.server.saves;

import cabinet.engine.rules.GameInfo;

/** For matches of games that save nothing, which so never need a writer. */
public final class SavesOfNobody {
    private SavesOfNobody() {}

    public static MatchSaves open(String matchId, GameInfo game, MatchSaves.Journalling journal) {
        return new MatchSaves(matchId, game, journal, null);
    }
}
