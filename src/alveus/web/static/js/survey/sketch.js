/** A drawing of points and joins, and the changes to it. Each change gives a new drawing. */
/** @import { Point } from "../board/geometry.js" */

import { distance } from "../board/geometry.js";
import { replaced, without } from "../lists.js";

/**
 * @typedef {Point & { man: number }} SketchPoint
 * @typedef {{ a: number, b: number, path: boolean }} SketchJoin between two neighbouring points
 * @typedef {{ points: SketchPoint[], joins: SketchJoin[], placed: boolean }} Sketch
 */

export const SIDE = 1000; // of the square that is drawn on
export const NONE = -1;

/** @type {Sketch} */
export const BLANK = { points: [], joins: [], placed: false };

/**
 * The place on a stretch that is nearest to another, and the share of the way at which it lies.
 * @param {Point} place
 * @param {Point} from
 * @param {Point} to
 */
function foot(place, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((place.x - from.x) * dx + (place.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return { x: from.x + share * dx, y: from.y + share * dy, share };
}

/**
 * @param {number[]} distances
 * @param {number} reach
 */
function nearest(distances, reach) {
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : NONE;
}

/**
 * @param {{ points: Point[] }} sketch
 * @param {Point} place
 * @param {number} reach
 */
export const pointAt = ({ points }, place, reach) =>
  nearest(
    points.map((point) => distance(point, place)),
    reach,
  );

/**
 * @param {Sketch} sketch
 * @param {Point} place
 * @param {number} reach
 */
export const joinAt = ({ points, joins }, place, reach) =>
  nearest(
    joins.map(({ a, b }) => distance(foot(place, points[a], points[b]), place)),
    reach,
  );

/**
 * @param {Point} place
 * @param {number} [man]
 * @returns {SketchPoint}
 */
export const dot = ({ x, y }, man = 0) => ({
  x: Math.round(x * 10) / 10,
  y: Math.round(y * 10) / 10,
  man,
});

/**
 * A new point, which is the last. It parts the joins that pass within reach of it.
 * @param {Sketch} sketch
 * @param {Point} place
 * @param {number} reach
 * @returns {Sketch}
 */
export function withPoint(sketch, place, reach) {
  const { points } = sketch;
  const joins = sketch.joins.flatMap((join) => {
    const near = foot(place, points[join.a], points[join.b]);
    if (distance(near, place) > reach || near.share === 0 || near.share === 1) return [join];
    return [
      { ...join, b: points.length },
      { ...join, a: points.length },
    ];
  });
  return { ...sketch, points: [...points, dot(place)], joins };
}

/**
 * Where two stretches cross, if they do.
 * @param {Point[]} ends
 */
function crossing([p, q, r, s]) {
  const [ux, uy, vx, vy] = [q.x - p.x, q.y - p.y, s.x - r.x, s.y - r.y];
  const turn = ux * vy - uy * vx;
  const along = ((r.x - p.x) * vy - (r.y - p.y) * vx) / turn;
  const across = ((r.x - p.x) * uy - (r.y - p.y) * ux) / turn;
  const within = along > 0 && along < 1 && across > 0 && across < 1;
  return within ? { x: p.x + along * ux, y: p.y + along * uy } : null;
}

/**
 * A stroke from one point to another, by way of all that lie within reach of it.
 * @param {Sketch} sketch
 * @param {number} from
 * @param {number} to
 * @param {{ path: boolean, crossings: boolean, reach: number }} pen with `crossings`, it makes a
 *   point wherever it crosses another stroke
 * @returns {Sketch}
 */
export function withStroke(sketch, from, to, { path, crossings, reach }) {
  const [start, end] = [sketch.points[from], sketch.points[to]];
  /** @param {Point} point */
  const onTheWay = (point) => distance(foot(point, start, end), point) <= reach;
  let drawn = sketch;
  for (const { a, b } of crossings ? sketch.joins : []) {
    const ends = [sketch.points[a], sketch.points[b]];
    const place = !ends.some(onTheWay) && crossing([start, end, ...ends]);
    if (place && pointAt(drawn, place, reach) === NONE) drawn = withPoint(drawn, place, reach);
  }
  const between = drawn.points
    .map((point, at) => ({ at, near: onTheWay(point), share: foot(point, start, end).share }))
    .filter(({ at, near, share }) => near && share > 0 && share < 1 && at !== from && at !== to)
    .sort((one, other) => one.share - other.share);
  const way = [from, ...between.map(({ at }) => at), to];
  // What already joins two points of the way is drawn over.
  const others = drawn.joins.filter(({ a, b }) => !(way.includes(a) && way.includes(b)));
  const joins = way.slice(1).map((b, at) => ({ a: way[at], b, path }));
  return { ...drawn, joins: [...others, ...joins] };
}

/**
 * Without a point. Each line that ran on through it stays whole.
 * @param {Sketch} sketch
 * @param {number} gone
 * @param {number[][]} lines
 * @returns {Sketch}
 */
export function withoutPoint(sketch, gone, lines) {
  const kept = sketch.joins.filter(({ a, b }) => a !== gone && b !== gone);
  for (const line of lines) {
    const at = line.indexOf(gone);
    const [a, b] = [line[at - 1], line[at + 1]];
    const joined = kept.some((join) => [a, b].includes(join.a) && [a, b].includes(join.b));
    if (at > 0 && at < line.length - 1 && !joined) kept.push({ a, b, path: false });
  }
  /** @param {number} point */
  const now = (point) => (point > gone ? point - 1 : point);
  const joins = kept.map(({ a, b, path }) => ({ a: now(a), b: now(b), path }));
  return { ...sketch, points: without(sketch.points, gone), joins };
}

/**
 * @param {Sketch} sketch
 * @param {number} at
 * @returns {Sketch}
 */
export const withoutJoin = (sketch, at) => ({ ...sketch, joins: without(sketch.joins, at) });

/**
 * @param {Sketch} sketch
 * @param {number} at
 * @param {Point} place
 * @returns {Sketch}
 */
export const moved = (sketch, at, place) => ({
  ...sketch,
  points: replaced(sketch.points, at, dot(place, sketch.points[at].man)),
});

/**
 * A point's man changed from none to the first player's, to the second's, and to none again.
 * @param {Sketch} sketch
 * @param {number} at
 * @param {number[]} men as they stand now
 * @returns {Sketch}
 */
export function withNextMan(sketch, at, men) {
  const points = sketch.points.map((point, n) => dot(point, ((men[n] ?? 0) + +(n === at)) % 3));
  return { ...sketch, points, placed: true };
}
