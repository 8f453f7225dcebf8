import { button, element, face, nameOf, PIPS, sorted, takes, WILD } from "./cards.js";

/** @import { Card, Table } from "./cards.js" */

/** Made of elements rather than drawn, so that cards are buttons. @type {CabinetView.View} */
export default function view(sdk) {
  const [seats, middle, hand] = ["seats", "middle", "hand"].map((name) => element("div", name));
  const [news, prompt, clock] = ["news", "prompt", "clock"].map((name) => element("p", name));
  news.role = "status";
  prompt.role = "status";
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: sdk.asset("table.css") }),
  );
  document.body.append(
    element("main", "felt", seats, element("div", "centre", news, middle), element("div", "mine", prompt, clock, hand)),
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

  /** Everyone else, in clockwise order from the player's left. @param {CabinetView.World} world */
  function drawSeats(world) {
    const players = world.players.filter((player) => player.has("holds"));
    const mine = players.findIndex((player) => player === world.me && player.has("hand"));
    const others = [...players.slice(mine + 1), ...players.slice(0, Math.max(0, mine))];
    seats.replaceChildren(
      ...others.map((player) => {
        const holds = player.get("holds");
        const backs = Array.from({ length: Math.min(holds, 9) }, () => element("i", "back"));
        return element(
          "div",
          world.get("turn")?.player === player.id ? "seat active" : "seat",
          element("b", "", player.get("player").name),
          element("div", "fan", ...backs),
          element("span", holds === 1 ? "last" : "", holds === 1 ? "Last card!" : `${holds} cards`),
        );
      }),
    );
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
    top.classList.toggle("landed", shownTop !== nameOf(table.top) && !sdk.reducedMotion);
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
    hand.replaceChildren(
      ...cards.map((card) => face(card, myTurn && takes(table, card) ? () => choose(card) : undefined)),
    );
    const turn = world.get("turn");
    if (!turn) prompt.textContent = "Game over";
    else if (!myTurn) prompt.textContent = `${world.entity(turn.player)?.get("player")?.name} to play`;
    else if (wild) prompt.textContent = "Name a suit";
    else prompt.textContent = cards.some((card) => takes(table, card)) ? "Your turn" : "Nothing fits: draw";
  }

  /** @type {CabinetView.System} */
  function draw(world, time) {
    const [table, turn] = [world.get("table"), world.get("turn")];
    if (!table) return;
    const myTurn = sdk.role === "player" && turn?.player === world.me?.id;
    if (!myTurn) wild = undefined;
    const seconds = turn ? Math.ceil((turn.endsAt - time.tick) / sdk.schema.tickRate) : 0;
    clock.textContent = seconds > 0 && seconds <= 10 ? `${seconds} s left` : "";

    const state = [
      table,
      turn,
      wild,
      world.me,
      world.me?.get("hand"),
      ...world.players.map((player) => player.get("holds")),
    ];
    if (state.length === drawn.length && state.every((value, i) => value === drawn[i])) return;
    drawn = state;
    drawSeats(world);
    drawMiddle(table, myTurn);
    drawHand(world, table, myTurn);
  }

  /** @type {CabinetView.System} */
  function tell(world) {
    const event = world.events.findLast(({ name }) => name === "played" || name === "drew");
    if (!event) return;
    const who = event.entity === world.me ? "You" : event.entity.get("player")?.name;
    const played = event.name === "played";
    news.textContent = played ? `${who} played the ${nameOf(event.value)}` : `${who} drew ${event.value}`;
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

  return [draw, tell];
}
