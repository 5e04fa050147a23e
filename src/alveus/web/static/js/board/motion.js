/** @import { Motion } from "#server" */
/** @import { Point } from "./geometry.js" */
import { motionTime } from "../dom.js";
import { distance, pileOn, placeOf, spotOf, translation } from "./geometry.js";

export const STEP_TIME = 240;
const EASE = "cubic-bezier(0.3, 0, 0.2, 1)";

/** @param {Element} piece */
const make = (piece) => `${piece.getAttribute("data-player")} ${piece.getAttribute("data-kind")}`;

/**
 * Take the last piece that passes a test out of a list.
 * @param {SVGGElement[]} pieces
 * @param {(piece: SVGGElement) => boolean} test
 */
function take(pieces, test) {
  const at = pieces.map(test).lastIndexOf(true);
  return at < 0 ? undefined : pieces.splice(at, 1)[0];
}

/** @param {Element} layer */
const piecesOf = (layer) => /** @type {SVGGElement[]} */ ([...layer.querySelectorAll(".piece")]);

/**
 * Let the pieces of a new layer arrive from where the old layer had them. It knows no rules: it
 * follows the motions that it is told of, and pairs the other pieces by their looks.
 * @param {Element} old
 * @param {Element} layer already in the page
 * @param {Motion[]} motions
 * @param {Element} ghosts a layer for pieces that fade
 */
export function animate(old, layer, motions, ghosts) {
  const duration = motionTime(STEP_TIME);
  if (!duration) return;
  const before = piecesOf(old).reverse();
  const after = piecesOf(layer).reverse();

  /**
   * @param {SVGGElement} piece
   * @param {Point} from
   */
  function slide(piece, from, delay = 0) {
    const to = placeOf(piece);
    if (distance(from, to) < 1) return;
    const path = { transform: [translation(from), translation(to)] };
    piece.animate(path, { duration, delay, easing: EASE, fill: "backwards" });
  }

  for (const { from, to } of motions) {
    const [left, arrived] = [pileOn(old, from).at(-1), pileOn(layer, to).at(-1)];
    if (left && arrived && take(after, (piece) => piece === arrived)) {
      take(before, (piece) => piece === left);
      arrived.parentNode?.append(arrived); // it passes over the others
      slide(arrived, placeOf(left));
    }
  }
  const strangers = after.reverse().filter((piece) => {
    const here = (/** @type {SVGGElement} */ was) => spotOf(was) === spotOf(piece);
    const same = take(before, (was) => here(was) && was.dataset.player === piece.dataset.player);
    if (same) slide(piece, placeOf(same));
    return !same;
  });
  const wait = motions.some((motion) => motion.to && motion.captures.length) ? duration * 0.7 : 0;
  for (const piece of strangers) {
    const was = take(before, (other) => make(other) === make(piece));
    if (was) slide(piece, placeOf(was), wait);
    else piece.animate({ opacity: [0, 1] }, { duration, delay: wait, fill: "backwards" });
  }
  for (const piece of before) {
    const at = translation(placeOf(piece));
    piece.setAttribute("class", "ghost");
    ghosts.append(piece);
    const fading = { opacity: [1, 0], transform: [at, `${at} scale(1.35)`] };
    const timing = { duration: duration * 1.4, delay: wait };
    piece.animate(fading, timing).onfinish = () => piece.remove();
  }
}
