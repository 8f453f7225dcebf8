// The installed client package on Node, against a host with the games of "club" and "mine". ClientPackageTest runs it.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { Cabinet, Problem } from "cabinet-client";

const { HOST, SIGN_IN_SECRET, ADMIN_TOKEN } = process.env;

const guest = () => new Cabinet(HOST);
const user = (sub, claims) => new Cabinet(HOST, { token: async () => tokenOf({ sub, ...claims }) });

function tokenOf(claims) {
  const part = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");
  const signed = `${part({ alg: "HS256" })}.${part({ exp: Math.round(Date.now() / 1000) + 600, ...claims })}`;
  return `${signed}.${createHmac("sha256", SIGN_IN_SECRET).update(signed).digest("base64url")}`;
}

async function until(condition) {
  while (!(await condition())) await pause(20);
}

async function playing(joining) {
  const match = await joining;
  await until(() => match.world.phase === "running" && match.world.me);
  return match;
}

async function arrange(order) {
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  const reply = await fetch(`${HOST}/api/admin/matches`, { method: "POST", headers, body: JSON.stringify(order) });
  return { ...(await reply.json()), status: reply.status };
}

test("callbacks follow entities and components, and a rejoin gives them anew", async () => {
  const ada = await playing(user("ada", { name: "Ada", level: 7, email: "kept back" }).play("club"));
  const heard = [];
  await until(() => ada.world.me.has("level"));
  ada.onEvent("welcome", (claims) => heard.push(claims));
  ada.onAdd("level", (entity, level) => heard.push(`level ${level} of ${entity.get("player").name}`));
  ada.onAdd((entity) => entity.has("glass") && heard.push("entity"));
  ada.onAdd("glass", (_, now) => heard.push(`+${now}`));
  ada.onChange("glass", (_, now, before) => heard.push(`${before}>${now}`));
  ada.onChange((entity, names) => entity.has("glass") && heard.push(`changed ${names}`));
  ada.onRemove("glass", (_, last) => heard.push(`-${last}`));
  const stop = ada.onRemove(() => heard.push("gone"));
  for (const [order, last] of [
    ["pour", "+2"],
    ["sip", "changed glass"],
    ["sip", "gone"],
  ]) {
    ada.command("do", order);
    await until(() => heard.at(-1) === last);
  }
  assert.deepEqual(heard.splice(0), [
    '{"level":7}',
    "level 7 of Ada",
    "entity",
    "+2",
    "2>1",
    "changed glass",
    "-1",
    "gone",
  ]);

  stop();
  ada.command("do", "pour");
  await until(() => heard.splice(0).includes("+2"));
  ada.rest();
  ada.comeBack();
  await until(() => heard.includes("+2"));
  assert.deepEqual(
    heard.filter((line) => /^[-+]/.test(line)),
    ["-2", "+2"],
  );
  assert.throws(() => ada.onAdd("glas", () => {}), /not among the components/);

  ada.command("do", "end");
  assert.deepEqual(await ada.ended, { reason: "finished", message: "The match is over.", place: 1 });
  assert.equal((await ada.result()).standings[0].name, "Ada");
});

test("a bot holds input and predicts ahead of the host", async () => {
  const match = await playing(guest().play("club", { name: "Bot" }));
  let lead = 0;
  const ending = await match.run([
    () => match.hold("pace", 3),
    match.predict("x", (x, inputs) => x + inputs.pace),
    ({ me }) => {
      lead = Math.max(lead, me.shown("x") - me.get("x") || 0);
      if (me.get("x") > 30) match.command("do", "end");
    },
  ]);
  assert.equal(ending.reason, "finished");
  assert.ok(lead > 0);
});

test("commands go before a goodbye", async () => {
  const match = await playing(guest().play("club", { name: "Ada" }));
  const watcher = await guest().watch(match.admission.matchId);
  for (let i = 0; i < 20; i++) match.command("do", "pour");
  match.command("do", "end");
  await match.leave();
  assert.equal((await watcher.ended).reason, "finished");
});

test("the rules refuse, dismiss and close, in their own words", async () => {
  const refusal = { status: 403, reason: "refused", message: "<b>Low</b> needs level 3" };
  await assert.rejects(user("low", { name: "Low", level: 2 }).play("club"), refusal);
  const bob = guest();
  const owner = await playing(guest().play("club", { name: "Ada" }));
  await assert.rejects(user("low", { name: "Low", level: 2 }).play("club"), Problem);
  const visitor = await playing(bob.play("club", { name: "Bob" }));
  assert.equal(visitor.admission.matchId, owner.admission.matchId);

  owner.command("bounce", visitor.world.me.id);
  assert.deepEqual(await visitor.ended, { reason: "dismissed", message: "Ada has shown you out", place: null });
  const elsewhere = await playing(bob.play("club", { name: "Bob" }));
  assert.notEqual(elsewhere.admission.matchId, owner.admission.matchId);
  elsewhere.command("do", "end");
  await elsewhere.ended;

  const watcher = await guest().watch(owner.admission.matchId);
  owner.command("do", "end");
  assert.deepEqual(
    (await watcher.result()).standings.map(({ name }) => name),
    ["Ada", "Bob"],
  );
});

test("a room's password is the one that its owner has set by then", async () => {
  const room = await guest().createRoom("club", { options: { password: "first" } });
  const states = [];
  const stop = room.onChange(({ state }) => states.push(state));
  const knock = (password) => guest().room(room.code).join({ name: "Cy", options: { password } });
  await assert.rejects(knock(""), { message: "Wrong password" });
  const cy = await knock("first");
  await room.configure({ options: { password: "second" } });
  await assert.rejects(knock("first"), { message: "Wrong password" });
  await assert.rejects(guest().room(room.code).start(), { status: 403 });

  const watcher = await guest().room(room.code).watch();
  await room.start();
  await playing(cy);
  await until(() => states.includes("running"));
  cy.command("do", "end");
  assert.equal((await watcher.result()).standings.length, 1);
  stop();
});

test("a party moves on together, and a ranked queue can be left", async () => {
  const room = await guest().createRoom("gangs");
  const friends = await Promise.all(["Ida", "Jo"].map((name) => guest().room(room.code).join({ name })));
  await room.playInPublic();
  const [ida, jo] = await Promise.all(friends.map((friend) => friend.ended));
  assert.equal(ida.reason, "moved");
  assert.equal(ida.next.admission.matchId, jo.next.admission.matchId);
  assert.deepEqual(
    (await Promise.all([ida.next.leave(), jo.next.leave()])).map(({ reason }) => reason),
    ["left", "left"],
  );

  const impatient = new AbortController();
  const queued = guest().playRanked(
    "duel",
    { name: "Kit" },
    { signal: impatient.signal, onWait: () => impatient.abort() },
  );
  await assert.rejects(queued, { name: "AbortError" });
  const pair = await Promise.all(["Lou", "Max"].map((name) => playing(guest().playRanked("duel", { name }))));
  pair[0].command("do", "end");
  assert.equal((await pair[1].result()).ranked, true);
});

test("a backend opens a match for the players that it names", async () => {
  const players = [
    { name: "Nia", sub: "nia", claims: { level: 5 } },
    { name: "Oz", sub: "oz" },
  ];
  const { status, code, admissions } = await arrange({ gameType: "club", players });
  assert.equal(status, 201);
  await assert.rejects(guest().room(code).join({ name: "Stranger" }), { status: 403 });

  const nia = await guest().connect(admissions[0]);
  assert.equal(nia.world.phase, "waiting");
  const oz = await playing(user("oz").room(code).join({ name: "Another name" }));
  assert.equal(oz.admission.name, "Oz");
  await until(() => nia.world.me.get("level") === 5);
  assert.equal((await user("nia").openMatches()).length, 1);
  const again = await user("nia").returnTo(nia.admission.matchId);
  assert.equal((await nia.ended).reason, "replaced");
  again.command("do", "end");
  assert.equal((await oz.result()).standings[0].name, "Nia");
  assert.equal((await nia.result()).outcome, "finished");
});

test("such a match is called off if one of them leaves or is refused", async () => {
  const { code, admissions } = await arrange({ gameType: "duel", players: [{ name: "Pam" }, { name: "Quin" }] });
  await (await guest().connect(admissions[0])).leave();
  await until(async () => (await guest().room(code).read()).matchId === null);
  await assert.rejects(guest().connect(admissions[1]), { reason: "unmatched" });
  await assert.rejects(guest().room(code).join({ name: "Stranger" }), /called off/);

  const refused = await arrange({
    gameType: "club",
    players: [{ name: "Sal" }, { name: "Tim", claims: { level: 1 } }],
  });
  assert.deepEqual([refused.status, refused.reason, refused.name], [403, "refused", "Tim"]);
  for (const [order, cause] of [
    [{ gameType: "duel", players: [{ name: "Alone" }] }, /needs 2 players/],
    [{ gameType: "solo", players: [{ name: "A" }, { name: "B" }] }, /at most 1/],
    [{ gameType: "solo", players: [{ name: "A", identity: "user-7" }] }, /32 hex digits/],
    [{ gameType: "solo", players: [null] }, /an object/],
    [{ gameType: "solo", players: [{ name: "A", userId: "7" }] }, /no field "userId"/],
    [{ gameType: "duel", players: ["A", "B"].map((name) => ({ name, sub: "7" })) }, /the same/],
    [{ gameType: "snowfort", players: ["A", "B"].map((name) => ({ name, team: "red" })) }, /everybody is on Red/],
    [{ gameType: "nothing", players: [{ name: "A" }] }, /no game type/],
  ]) {
    assert.match((await arrange(order)).detail, cause);
  }
});

test("a command, an event and a component of 100 KB arrive whole", async () => {
  const room = await guest().createRoom("club");
  const ada = await room.join({ name: "Ada" });
  await room.start();
  await playing(ada);
  const book = Array.from({ length: 5000 }, (_, line) => `line ${line} of the bøøk`);
  const read = new Promise((done) => ada.onEvent("read", done));
  ada.command("write", book);
  assert.deepEqual(await read, book);
  await until(() => ada.world.get("book"));
  assert.deepEqual(ada.world.get("book"), book);
  await ada.leave();
});

test("a screen opens an empty room and commands it, and its players chat", async () => {
  const room = await guest().createRoom("sketchy");
  const screen = await room.screen();
  const ada = await guest().room(room.code).join({ name: "Ada" });
  assert.equal(screen.role, "screen");
  assert.throws(() => screen.command("ready", true), /"ready" is not among the screen's commands: wipe,skip/);
  ada.command("draw", { key: 1, first: true, colour: 0, size: 0, points: [] });
  await until(() => screen.world.get("picture")?.length === 1);
  screen.command("wipe", {});
  await until(() => ada.world.get("picture")?.length === 0);

  const heard = new Promise((done) => screen.onChat(done));
  ada.say("hello");
  assert.deepEqual(await heard, { id: 1, from: ada.world.me.id, name: "Ada", to: "everyone", text: "hello" });
  await screen.report(await heard);
  await Promise.all([ada.leave(), screen.leave()]);
});

test("a stay in an endless match has a result of its own", async () => {
  const ada = await playing(guest().play("sparkfield", { name: "Ada" }));
  await ada.leave();
  const { matchId, stay, standings } = await ada.result();
  assert.deepEqual([matchId, stay.matchId], [ada.admission.stayId, ada.admission.matchId]);
  assert.deepEqual(
    standings.map(({ name }) => name),
    ["Ada"],
  );
});

test("a closed match waits out a restart and stays closed", async () => {
  const room = await guest().createRoom("club");
  const ada = await room.join({ name: "Ada" });
  await room.start();
  await playing(ada);
  const join = () => guest().room(room.code).join({ name: "Bob" });
  await assert.rejects(user("low", { name: "Low", level: 0 }).room(room.code).join({}), { reason: "refused" });
  const bob = await playing(join());
  ada.command("bounce", bob.world.me.id);
  ada.command("do", "close");
  ada.command("do", "pour");
  await until(() => ada.world.with("glass").length === 1);
  await assert.rejects(join(), { status: 409 });

  const states = [];
  ada.onState((state) => states.push(state));
  console.log("Restart the host");
  await until(() => states.includes("connected"));
  assert.deepEqual(states, ["reconnecting", "connected"]);
  await assert.rejects(join(), { status: 409 });
  ada.command("do", "open");
  ada.command("do", "sip");
  await until(() => ada.world.with("glass")[0]?.get("glass") === 1);
  const back = await playing(join());
  ada.command("do", "end");
  assert.equal((await back.result()).outcome, "finished");
});
