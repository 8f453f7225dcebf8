import { button, element, face, nameOf, PIPS, sorted, takes, WILD } from "./cards.js";
import { otherSeats, ownSeat } from "./seats.js";

/** @import { Card, Table } from "./cards.js" */

/** Made of elements rather than drawn, so that cards are buttons. @type {CabinetView.View} */
export default function view(sdk) {
  const [seats, middle, hand] = ["seats", "middle", "hand"].map((name) => element("div", name));
  const [news, prompt, clock, owner] = ["news", "prompt", "clock", "owner"].map((name) => element("p", name));
  // Another card slides under the pointer when one is played.
  sdk.ignoreDoubleClicks();
  news.role = "status";
  prompt.role = "status";
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: sdk.asset("table.css") }),
  );
  document.body.append(
    element("main", "felt", seats, news, middle, element("div", "turn", prompt, clock), hand, owner),
  );

  /** An eight that waits for its suit. @type {Card | undefined} */
  let wild;
  /** What was last drawn. A replica replaces a value when it changes. @type {unknown[]} */
  let drawn = [];
  let shownTop = "";

  /** @param {Card} card @param {string} suit */
  function play(card, suit) {
    wild = undefined;
    sdk.command("play", { card, suit });
  }

  /** @param {Card} card */
  function choose(card) {
    if (card.rank === WILD) wild = wild === card ? undefined : card;
    else play(card, card.suit);
  }

  /** @param {Table} table @param {boolean} myTurn */
  function drawMiddle(table, myTurn) {
    const eight = wild;
    if (eight) {
      const pick = (/** @type {string} */ suit) => button(`suit ${suit}`, suit, () => play(eight, suit), [PIPS[suit]]);
      middle.replaceChildren(...Object.keys(PIPS).map(pick));
      return;
    }
    const draw = `Draw ${Math.max(1, table.owed)}`;
    const top = face(table.top);
    top.classList.toggle("landed", ![nameOf(table.top), ""].includes(shownTop) && !sdk.reducedMotion);
    shownTop = nameOf(table.top);
    middle.replaceChildren(
      button("card back", draw, myTurn ? () => sdk.command("draw", {}) : undefined, [element("span", "label", draw)]),
      top,
      element(
        "div",
        "follow",
        element("span", `suit ${table.suit}`, PIPS[table.suit]),
        table.clockwise ? "play goes →" : "← play goes",
      ),
    );
  }

  /** @param {CabinetView.World} world @param {Table} table @param {boolean} myTurn */
  function drawHand(world, table, myTurn) {
    const cards = sorted(world.me?.get("hand") ?? []);
    hand.classList.toggle("active", myTurn);
    // A spectator is sent no hand, only its size.
    const backs = Array.from({ length: world.me?.get("holds") ?? 0 }, () => element("i", "card back"));
    const faces = cards.map((card) => face(card, myTurn && takes(table, card) ? () => choose(card) : undefined));
    hand.replaceChildren(...(world.me?.has("hand") ? faces : backs));
    hand.style.setProperty("--cards", String(hand.children.length));
    owner.replaceChildren(...(world.me ? ownSeat(world.me, sdk.role) : []));
    const turn = world.get("turn");
    if (!turn) prompt.textContent = "Game over";
    else if (!myTurn) prompt.replaceChildren(...about(world.entity(turn.player), "to play"));
    else if (wild) prompt.textContent = "Name a suit";
    else prompt.textContent = cards.some((card) => takes(table, card)) ? "Your turn" : "Nothing fits: draw";
  }

  /** A name that may be cut short, and words that may not. @param {CabinetView.Entity | undefined} player @param {string} words */
  function about(player, words) {
    const name = sdk.role === "player" && player === sdk.world.me ? "You" : (player?.get("player")?.name ?? "Someone");
    return [element("bdi", "", name), element("span", "", ` ${words}`)];
  }

  /** @type {CabinetView.System} */
  function forgetAfterJump(_, time) {
    if (!time.jumped) return;
    news.replaceChildren();
    shownTop = "";
  }

  /** @type {CabinetView.System} */
  function draw(world, time) {
    const [table, turn] = [world.get("table"), world.get("turn")];
    if (!table) return;
    const myTurn = sdk.role === "player" && turn?.player === world.me?.id;
    if (!myTurn) wild = undefined;
    const seconds = turn?.endsAt ? Math.ceil((turn.endsAt - time.tick) / sdk.schema.tickRate) : 0;
    clock.textContent = seconds > 0 && seconds <= 10 ? `${seconds} s left` : "";

    const state = [
      table,
      turn,
      wild,
      world.me,
      world.me?.get("hand"),
      ...world.players.flatMap((player) => [player.get("holds"), player.get("player")]),
    ];
    if (state.length === drawn.length && state.every((value, i) => value === drawn[i])) return;
    drawn = state;
    seats.replaceChildren(...otherSeats(world));
    drawMiddle(table, myTurn);
    drawHand(world, table, myTurn);
  }

  /** @type {CabinetView.System} */
  function tell(world) {
    const event = world.events.findLast(({ name }) => name === "played" || name === "drew");
    if (!event) return;
    const played = event.name === "played";
    news.replaceChildren(...about(event.entity, played ? `played the ${nameOf(event.value)}` : `drew ${event.value}`));
    sdk.audio.play((context, output) => {
      const tone = new OscillatorNode(context, { type: "triangle", frequency: played ? 520 : 260 });
      const volume = new GainNode(context);
      volume.gain
        .setValueAtTime(0.15, context.currentTime)
        .exponentialRampToValueAtTime(0.001, context.currentTime + 0.12);
      tone.connect(volume).connect(output);
      tone.start();
      tone.stop(context.currentTime + 0.12);
    });
  }

  return [forgetAfterJump, draw, tell];
}
