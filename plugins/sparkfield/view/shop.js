import { drawShip, SKINS } from "./skins.js";
import { PRICES } from "./space.js";

/** The purse, which opens the choice of ships. @param {CabinetView.Sdk} sdk @returns {CabinetView.System} */
export function shop(sdk) {
  if (sdk.role !== "player") return () => {};
  const shelf = make("div", { className: "shelf", hidden: true });
  const purse = make("button", { className: "purse", hidden: true, title: "Buy a ship" });
  const offers = SKINS.map(({ name }, skin) => {
    const price = make("small", {});
    const button = make("button", { onclick: () => choose(skin) });
    button.append(portrait(skin), name, price);
    shelf.append(button);
    return { button, price };
  });
  purse.onclick = () => show(shelf.hidden === true);
  document.head.append(make("link", { rel: "stylesheet", href: sdk.asset("shop.css") }));
  document.body.append(purse, shelf);
  sdk.ignoreDoubleClicks();

  /** Space must go on firing rockets, so no button keeps the keyboard. @param {boolean} open */
  function show(open) {
    shelf.hidden = !open;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {number} skin */
  function choose(skin) {
    sdk.command("wear", skin);
    show(false);
  }

  let shown = "";
  return ({ me }) => {
    const held = me?.get("purse");
    const state = JSON.stringify([held, me?.get("skin")]);
    if (!held || state === shown) return;
    shown = state;
    purse.hidden = false;
    purse.textContent = `${held.coins}${held.unbanked ? ` +${held.unbanked}` : ""} · Ships`;
    offers.forEach(({ button, price }, skin) => {
      const owned = (held.skins & (1 << skin)) > 0;
      price.textContent = skin === me?.get("skin") ? "Flying" : owned ? "Yours" : `${PRICES[skin]} coins`;
      button.disabled = !owned && held.coins + held.unbanked < PRICES[skin];
    });
  };
}

/** @param {number} skin */
function portrait(skin) {
  const canvas = make("canvas", { width: 108, height: 108 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.translate(54, 56);
  pen.rotate(-Math.PI / 2);
  drawShip(pen, skin);
  return canvas;
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {object} properties @returns {HTMLElementTagNameMap[Tag]} */
function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
