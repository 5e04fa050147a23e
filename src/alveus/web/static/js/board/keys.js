/** @import { Board } from "./board.js" */
import { placeOf, spotOf } from "./geometry.js";

/** @type {Record<string, number[] | undefined>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS = 4; // how much worse a step aside is than a step ahead

/**
 * The spot that an arrow key leads to.
 * @param {Element} from
 * @param {Element[]} spots
 * @param {number[]} way
 */
function nextSpot(from, spots, [right, down]) {
  const here = placeOf(from);
  let best = from;
  let least = Number.POSITIVE_INFINITY;
  for (const spot of spots) {
    const { x, y } = placeOf(spot);
    const ahead = (x - here.x) * right + (y - here.y) * down;
    const aside = Math.abs((x - here.x) * down + (y - here.y) * right);
    const cost = ahead + SIDEWAYS * aside;
    if (ahead > 1 && cost < least) [best, least] = [spot, cost];
  }
  return best;
}

/**
 * The board is one stop for the Tab key. Within it, the arrows go from spot to spot.
 * @param {Board} board
 */
export function listenToKeys(board) {
  board.element.addEventListener("keydown", (event) => {
    const spot = /** @type {Element} */ (event.target).closest(".spot");
    if (!spot || event.ctrlKey || event.altKey || event.metaKey) return;
    const way = WAYS[event.key];
    if (way) board.focus(spotOf(nextSpot(spot, [...board.spots.values()], way)));
    else if (event.key === "Enter" || event.key === " ") board.listener.pick(spotOf(spot));
    else if (event.key === "Escape" || event.key === "Backspace") board.listener.back(spotOf(spot));
    else if (event.key.toLowerCase() === "n") {
      const offered = event.shiftKey ? [...board.offered].reverse() : board.offered;
      const next = offered[(offered.indexOf(spotOf(spot)) + 1) % offered.length];
      if (next) board.focus(next);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
