/** The view of a game type that has none: its entities and events as text, and controls made from its schema. */
import { createField, element } from "./field.js";

const REDRAW_SECONDS = 0.1;
const SHOWN_EVENTS = 8;
const SHOWN_ENTITIES = 200;
const PLATFORM_SYSTEM = 0;

/** @type {CabinetView.View} */
export default function view(sdk) {
  const { schema } = sdk;
  const components = schema.components.filter((each) => each.system !== PLATFORM_SYSTEM).map((each) => each.name);
  const entities = element("div", { className: "entities" });
  const events = element("ol", {});
  const inputs = sdk.role === "player" ? schema.inputs : [];
  const commands =
    sdk.role === "player" ? schema.commands : (sdk.role === "screen" && schema.features?.screenCommands) || [];
  const controls = [
    ...inputs.filter(isTheGames).map((input) => control(input, "Hold", sdk.hold)),
    ...commands.filter(isTheGames).map((command) => control(command, "Send", sdk.command)),
  ];
  const side = element("aside", {}, ...controls, element("h2", {}, "Events"), events);
  sdk.screen.canvas.replaceWith(element("main", { className: "generic" }, side, entities));

  /** @type {CabinetView.System} */
  function listEvents(world) {
    for (const { name, entity, value } of world.events) {
      events.prepend(element("li", {}, `${name} · ${title(entity, world)} · ${describe(value)}`));
      events.children[SHOWN_EVENTS]?.remove();
    }
  }

  let sinceRedraw = REDRAW_SECONDS;
  /** @type {CabinetView.System} */
  function listEntities(world, time) {
    sinceRedraw += time.delta;
    if (sinceRedraw < REDRAW_SECONDS) return;
    sinceRedraw = 0;
    const cards = world.entities
      .filter((entity) => components.some((name) => entity.has(name)))
      .sort((a, b) => Number(b.owner === world.me) - Number(a.owner === world.me) || a.id - b.id)
      .slice(0, SHOWN_ENTITIES)
      .map((entity) => {
        const rows = components
          .filter((name) => entity.has(name))
          .flatMap((name) => [element("dt", {}, name), element("dd", {}, describe(entity.get(name)))]);
        return element("section", {}, element("h2", {}, title(entity, world)), element("dl", {}, ...rows));
      });
    entities.replaceChildren(...cards);
  }

  return [listEvents, listEntities];
}

/** @param {CabinetView.Declaration} declaration */
function isTheGames({ name }) {
  return !name.startsWith("~");
}

/** @param {CabinetView.Declaration} declaration @param {string} verb @param {CabinetView.Game["hold"]} send */
function control({ name, codec }, verb, send) {
  const field = createField(name, codec);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(name, field.value());
  };
  return element("form", { onsubmit }, field.element, element("button", {}, verb));
}

/** @param {CabinetView.Entity} entity @param {CabinetView.World} world */
function title(entity, world) {
  if (entity.id === 0) return "World";
  const owner = entity.owner?.get("player")?.name;
  if (entity.owner === entity) return `#${entity.id} ${owner}${entity === world.me ? " ◀" : ""}`;
  return owner ? `#${entity.id} of ${owner}` : `#${entity.id}`;
}

/** @param {CabinetView.Value} value @returns {string} */
function describe(value) {
  if (value?.cells instanceof Uint8Array || value?.cells instanceof Uint16Array) {
    const row = (/** @type {number} */ y) => value.cells.subarray(y * value.width, (y + 1) * value.width).join(" ");
    return Array.from({ length: value.height }, (_, y) => row(y)).join("\n");
  }
  if (Array.isArray(value)) return `[${value.map(describe).join(", ")}]`;
  if (typeof value === "number") return `${Number(value.toFixed(2))}`;
  if (value === null || typeof value !== "object") return `${value ?? "none"}`;
  const fields = Object.entries(value).map(([name, field]) => `${name} ${describe(field)}`);
  return `{${fields.join(", ")}}`;
}
