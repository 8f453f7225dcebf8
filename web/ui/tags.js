import { h } from "preact";

/** @import { ComponentChildren, VNode } from "preact" */

/**
 * Element factories by tag name, for pages with no build step: `const { p } = tags; p({ class: "dim" }, text)`.
 * Strings among the children are always text.
 * @type {Record<string, (attributes?: Record<string, unknown>, ...children: ComponentChildren[]) => VNode>}
 */
export const tags = new Proxy({}, { get: (_, tag) => h.bind(null, /** @type {never} */ (tag)) });
