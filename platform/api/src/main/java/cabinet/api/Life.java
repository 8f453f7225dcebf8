package cabinet.api;

import java.time.Duration;

/** How the host runs a match from its first player to its end. */
public interface Life {
    /** A public match starts when it is full, or this long after its first player connected; 10 s by default. */
    Life fillsFor(Duration time);

    /** Bots bring a match up to this many players, and give way to people who join later. */
    Life botsFillTo(int players);

    /** A bot plays for anyone whose seat is reserved: not yet connected, or dropped. */
    Life botsStandIn();

    /** People may join a running match. */
    Life joinsMidMatch();

    /** How long a dropped player's seat is kept: 60 s by default, 10 minutes at most. */
    Life rejoinsWithin(Duration window);

    /** The host ends the match after this much play: 30 minutes by default, 4 hours at most. */
    Life lastsAtMost(Duration time);

    /**
     * People drop in and out of a match that goes on for as long as any of them is there. Each gets a result for their own stay as
     * they leave, and is then forgotten.
     */
    Life endless();

    /** Once every person has left or lost their seat, the match ends as it stands. By default it is played out. */
    Life endsWhenAllAway();

    /**
     * While no player is connected the match sleeps, for up to 30 days at a time, and its clock stands still. Seats are
     * kept for the whole match, and no bot stands in.
     */
    Life sleepsWhenAllAway(Duration longest);

    /** The same, only in a match that has this {@linkplain Rules#roomOption room option} on. */
    Life sleepsWhenAllAway(Duration longest, Option<Boolean> onlyIf);
}
