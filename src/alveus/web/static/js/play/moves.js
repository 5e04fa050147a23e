/** @import { ListedMove, MoveVerdict } from "#server" */
/** @import { PlayArea } from "./play-area.js" */
import { h } from "../dom.js";
import { t } from "../texts.js";

/**
 * A move's notation, with leave to break the line after a colon or a comma.
 * @param {string} text
 */
export const notation = (text) =>
  h(
    "span",
    { class: "notation" },
    ...(text.match(/[^:,]*[:,]|.+/g) ?? []).map((part) => h("span", {}, part)),
  );

/**
 * Moves in two columns, one for each side. Each is numbered as in a record.
 * @param {ListedMove[]} moves
 * @param {object} how
 * @param {(ply: number) => import("../dom.js").Attributes} how.link
 * @param {number} [how.first] the number of moves before these
 * @param {MoveVerdict[]} [how.verdicts]
 * @param {Record<string, string>} [how.comments]
 */
export function moveList(moves, { link, first = 0, verdicts = [], comments = {} }) {
  const items = moves.flatMap(({ text, player }, at) => {
    const [ply, verdict] = [first + at + 1, verdicts[at]?.verdict];
    const name = verdict && t(`analysis.verdict.${verdict}`);
    const mark =
      verdict &&
      h("b", { role: "img", "aria-label": name, title: name }, t(`analysis.sign.${verdict}`));
    const attributes = { "data-ply": ply, class: verdict, ...link(ply) };
    const entry = h("a", attributes, h("small", {}, String(ply)), notation(text), mark);
    const comment = comments[ply] && h("li", { class: "comment" }, comments[ply]);
    return [h("li", { class: `by-${player}` }, entry), comment];
  });
  const opening = comments[0] && h("li", { class: "comment" }, comments[0]);
  return h("ol", { class: "moves" }, opening, ...items);
}

/**
 * Scroll a list, and not the page, until an entry shows.
 * @param {HTMLElement} list
 * @param {Element | null} entry
 */
export function reveal(list, entry) {
  if (!entry) return;
  const [outer, inner] = [list.getBoundingClientRect(), entry.getBoundingClientRect()];
  list.scrollTop += Math.max(inner.bottom - outer.bottom, 0) + Math.min(inner.top - outer.top, 0);
}

/**
 * A field for those who would rather type their moves.
 * @param {PlayArea} area
 */
export function moveField(area) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const label = t("turn.type");
  const field = h("input", { "aria-label": label, placeholder: label, maxlength: 200, ...plain });
  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (field.value.trim() && (await area.type(field.value))) field.value = "";
  }
  return h("form", { class: "typed", submit }, field);
}
