package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Accounts, profiles, ranked play, parties and leaderboards, at a desk and on a phone. */
class PlayerPagesTest extends BrowserScenario {
    @BeforeAll
    void installTheMine() throws Exception {
        Miner.install(Miner.PLUGIN, host);
    }

    @Test
    void aGuestClaimsANameAndGoesOnOnAPhone() {
        ada.quickPlay("solo", "Ada");
        finishAfterDigging(ada, 3);
        ada.open(lobby + "#/profile").awaitText(".in-game", "Dug, total");
        ada.screenshot("profile-guest");
        String code = claim(ada);
        ada.awaitText(".devices", "this one");

        grace.open(lobby + "#/sign-in").type("[name=name]", "ada");
        grace.type("[name=password]", "not the one");
        grace.click("Sign in");
        grace.awaitText(".notice", "The password is wrong");
        expectRefusals(grace, 403);
        grace.screenshot("sign-in-phone");
        grace.type("[name=password]", Miner.PASSWORD);
        grace.doubleClick("Sign in");
        grace.awaitText(".match-list", "Solo");
        grace.until("two devices", () -> grace.texts(".devices li").size() == 2);
        assertFitsItsWidth(grace);
        grace.screenshot("profile-phone");
        grace.open(lobby).awaitText(".floor", "");
        assertThat(grace.find("#name").getDomProperty("value")).isEqualTo("Ada");
        assertFitsItsWidth(grace);
        grace.screenshot("home-signed-in-phone");
        grace.open(lobby + "#/play/solo").click("Play");
        grace.awaitPlay();
        grace.awaitInView("cabinet.world.me?.get('shown') === 3");

        ada.open(lobby + "#/play/solo").click("Play");
        ada.awaitText(".notice", "playing this game in another tab or on another device");
        expectRefusals(ada, 409);
        grace.click("Leave");

        grace.open(lobby + "#/recovery").type("[name=name]", "Ada");
        grace.type("[name=recoveryCode]", code);
        grace.type("[name=newPassword]", "a newer one");
        grace.click("Set the password");
        grace.find(".recovery-code");
        assertFitsItsWidth(grace);
        grace.screenshot("recovery-phone");
        ada.open(lobby + "#/profile").awaitText(".doorway", "This device has been signed out");
        expectRefusals(ada, 401);
        ada.open(lobby + "#/profile/Ada").awaitText(".match-list", "Solo");

        grace.click("I have saved it");
        grace.find(".own-data summary").click();
        grace.type(".own-data [name=password]", "a newer one");
        grace.click("Delete for good");
        grace.confirm();
        grace.awaitText(".doorway", "has deleted all");
        ada.driver().navigate().refresh();
        ada.awaitText(".notice", "No account has this name");
        expectRefusals(ada, 404);
    }

    @Test
    void aRankedDuelShowsItsWaitAndWhatItDidToTheRating() {
        grace.type("#name", "Grace");
        grace.find("[data-game=duel] .door .button:last-child").click();
        grace.awaitText(".queue", "Nobody else is waiting");
        grace.driver().navigate().refresh();
        grace.awaitText(".queue", "Your rating is 1,000");
        grace.screenshot("queue-phone");
        grace.setOffline(true);
        grace.awaitText(".notice", "cannot be reached");
        grace.setOffline(false);
        grace.find(".queue");
        assertThat(grace.consoleErrors()).allMatch(line -> line.contains("ERR_INTERNET_DISCONNECTED"));

        ada.open(lobby + "#/ranked/duel").type("#name", "Alan");
        ada.doubleClick("Find a match");
        grace.awaitPlay();
        grace.click("Leave");
        grace.awaitText(".pause", "It counts as a loss");
        grace.screenshot("ranked-leave-phone");
        grace.click("Keep playing");
        ada.awaitPlay();
        ada.newTab(true).open(lobby).awaitText(".now-playing", "Back to Duel");
        ada.screenshot("home-held-seat");
        ada.find(".now-playing .held a").click();
        finishAfterDigging(ada, 2);

        ada.awaitText(".rating-change", "1,105 +105");
        grace.awaitText(".rating-change", "895 -105");
        grace.until(
                "the card to show",
                () -> grace.isTrue(
                        "document.getAnimations().every((each) => each.playState !== 'running' || each.effect.getTiming().iterations > 1)"));
        grace.screenshot("ranked-result-phone");
        ada.click("Play again");
        ada.awaitText(".queue", "Your rating is 1,105");
        grace.open(lobby + "#/leaderboard/duel").click("Rating");
        grace.click("Today");
        grace.awaitText(".leaders .mine", "895");
        assertFitsItsWidth(grace);
        grace.screenshot("leaderboard-phone");
    }

    @Test
    void friendsGoIntoPublicPlayTogetherAndBackToTheirRoom() throws Exception {
        String link = ada.openRoom("gangs", "Ida");
        joinRoom(grace, link, "Jo");
        ada.screenshot("party-room");
        ada.doubleClick("Play in public together");
        grace.find(".filling");
        grace.driver().navigate().refresh();
        grace.awaitText(".filling", "2 players here");

        try (Miner one = new Miner("Gus", host);
                Miner other = new Miner("Hal", host)) {
            one.join("gangs");
            other.join("gangs");
            grace.awaitPlay();
            finishAfterDigging(ada, 1);
        }

        assertThat(ada.texts(".standings tr"))
                .filteredOn(line -> line.contains("Red") || line.contains("RED"))
                .hasSize(2)
                .allMatch(line -> line.matches("(?s).*(Ida|Jo).*"));
        grace.click("Back to the room");
        grace.awaitText(".room", "Take a seat");
        for (Browser browser : new Browser[] {ada, grace}) expectRefusals(browser, 410);
    }

    @Test
    void anAdminFindsAPlayerAndCorrectsWhatIsHeld() throws Exception {
        try (Miner cheat = new Miner("<b>Mallory", host)) {
            cheat.play().dig(4).finish();
            cheat.claim();
            for (Browser admin : new Browser[] {grace, ada}) {
                admin.open(lobby + "admin/#/players").type("input[type=password]", Jar.ADMIN_TOKEN);
                admin.click("Sign in");
                admin.type("[name=search]", "MALL");
                admin.click("Find");
                admin.click("<b>Mallory");
                admin.find(".correction[aria-label='Saved coins']");
                admin.screenshot(admin.equals(ada) ? "admin-player" : "admin-player-phone");
            }
            assertFitsItsWidth(grace);

            String coins = ".correction[aria-label='Saved coins'] ";
            ada.type(coins + "input", "-1\n");
            ada.awaitText(coins + ".notice", "-1 is outside 0 to 1000000");
            expectRefusals(ada, 400);
            ada.type(coins + "input", "40\n");
            ada.until(
                    "the new value",
                    () -> ada.isTrue("document.querySelector(\"" + coins + "input\").defaultValue === '40'"));
            ada.find(coins + "[role=status] .tag");
            assertThat(cheat.play().shown).isEqualTo(40);

            ada.click("Reset account");
            ada.confirm();
            ada.awaitText(".held", "recovery code");
            Miner.assertRefused(cheat.send("GET", "/api/me", null), 401, "signed out");
        }
    }

    private static String claim(Browser browser) {
        browser.type(".claim [name=password]", Miner.PASSWORD);
        browser.doubleClick("Claim");
        String code = browser.find(".recovery-code").getText();
        browser.driver().navigate().refresh();
        browser.awaitText(".recovery-code", code);
        browser.click("I have saved it");
        return code;
    }

    private static void finishAfterDigging(Browser browser, int coins) {
        browser.awaitPlay();
        for (int i = 0; i < coins; i++) browser.inView("cabinet.command('do', 'dig')");
        browser.inView("cabinet.command('do', 'end')");
        browser.find(".result .standings");
    }
}
