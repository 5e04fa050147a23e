/** @import { RulesSummary } from "#server" */
import { api } from "./api.js";
import { notify } from "./parts/notices.js";
import { listed, t } from "./texts.js";

/**
 * The address of a page about some rules. It holds all that another Alveus needs to show the same.
 * @param {"rules" | "learn" | "puzzles" | "analysis" | "editor" | "lab/new" | "wear" | "api/sheet" | "api/worksheet"} page
 * @param {Pick<RulesSummary, "key" | "options">} rules
 * @param {string} [position]
 */
export function addressOf(page, { key, options }, position) {
  const query = new URLSearchParams(Object.entries(options).map(([k, v]) => [k, String(v)]));
  if (position) query.set("position", position);
  return `/${page}/${encodeURIComponent(key ?? "")}${`${query}` ? `?${query}` : ""}`;
}

/** Some programs add their parameters to the very end of an address, whatever stands there. */
export function mendAddress() {
  const query = location.search.slice(1).replace(/\?(?=\w+=)/g, "&");
  const mended = location.pathname + (query && `?${query}`) + location.hash.split(/[?&]/)[0];
  history.replaceState(history.state, "", location.origin + mended);
}

/**
 * What the present address says. The user is told of whatever in it is left unread.
 * @param {string} ruleset
 * @param {URLSearchParams} [query] what remains when a page has taken out its own parameters
 */
export async function readAddress(ruleset, query = new URLSearchParams(location.search)) {
  const { position, ...parameters } = Object.fromEntries(query);
  if (!Object.keys(parameters).length) return { rules: { ruleset, options: {} }, position };
  const { options, unread } = await api.post("/options", { ruleset, parameters });
  if (unread.length) notify(t("trouble.unread", { names: listed(unread) }), { passing: true });
  return { rules: { ruleset, options }, position };
}
