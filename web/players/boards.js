/** @import { Board } from "../client/api.js" */

/** @type {Record<string, string>} */
const KINDS = { HIGHEST: "best", LOWEST: "lowest", HIGHEST_TOTAL: "total", LOWEST_TOTAL: "lowest total" };

/** As in "Goals, total". A statistic that is called the best of something is not called so twice. @param {Board} board */
export function titleOf({ name, leader }) {
  return !leader || name.toLowerCase().startsWith(KINDS[leader]) ? name : `${name}, ${KINDS[leader]}`;
}
