/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string | false)[]} children strings stay text
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false));
  return made;
}

/**
 * Fills an element anew when what it shows has changed, and no more often, so that a press on a button is not lost.
 * @template State
 * @param {HTMLElement} holder @param {() => State} read @param {(state: State) => (Node | string | false)[]} build
 * @returns {CabinetView.System}
 */
export function showing(holder, read, build) {
  /** @type {string | undefined} */
  let shown;
  return () => {
    const state = read();
    const now = JSON.stringify([state]);
    if (now !== shown) holder.replaceChildren(...build(state).filter((child) => child !== false));
    shown = now;
  };
}

/** @param {HTMLElement} element @param {string} colour */
export function painted(element, colour) {
  element.style.setProperty("--paint", colour);
  return element;
}
