/** The geometry of a rectangle that was photographed at a slant. */
/** @import { Point } from "../board/geometry.js" */

// Focal lengths, in longer sides of the picture: a telephone's, and the range that is believed.
const [USUAL_LENS, WIDEST_LENS, LONGEST_LENS] = [0.8, 0.35, 4];
const LEAST_SLANT = 0.04; // below it, a slip of the hand decides where two sides meet

/**
 * Four places clockwise from the top left, or null if they could be no rectangle's corners.
 * @param {Point[]} places
 */
export function asCorners(places) {
  if (places.length !== 4) return null;
  const [x, y] = places.reduce(([x, y], place) => [x + place.x / 4, y + place.y / 4], [0, 0]);
  /** @param {Point} place */
  const bearing = (place) => Math.atan2(place.y - y, place.x - x);
  const corners = [...places].sort((one, other) => bearing(one) - bearing(other));
  const isConvex = corners.every((b, at) => {
    const [a, c] = [corners[(at + 3) % 4], corners[(at + 1) % 4]];
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) > 1;
  });
  return isConvex ? corners : null;
}

/** Between a unit square and its four corners in a picture. */
export class Perspective {
  #matrix;

  /** @param {Point[]} corners as `asCorners` gives them */
  constructor([p, q, r, s]) {
    const [sumX, sumY] = [p.x - q.x + r.x - s.x, p.y - q.y + r.y - s.y];
    const turn = (q.x - r.x) * (s.y - r.y) - (s.x - r.x) * (q.y - r.y);
    const g = (sumX * (s.y - r.y) - (s.x - r.x) * sumY) / turn;
    const h = ((q.x - r.x) * sumY - sumX * (q.y - r.y)) / turn;
    this.#matrix = [
      ...[q.x * (1 + g) - p.x, s.x * (1 + h) - p.x, p.x],
      ...[q.y * (1 + g) - p.y, s.y * (1 + h) - p.y, p.y],
      ...[g, h],
    ];
  }

  /**
   * Where the picture shows a place of the square's plane. Nowhere, if it is behind the camera.
   * @param {number} x
   * @param {number} y
   */
  inPicture(x, y) {
    const m = this.#matrix;
    const depth = m[6] * x + m[7] * y + 1;
    if (depth <= 0) return null;
    return { x: (m[0] * x + m[1] * y + m[2]) / depth, y: (m[3] * x + m[4] * y + m[5]) / depth };
  }

  /**
   * The reverse. Nowhere, if it is above the horizon.
   * @param {Point} place
   */
  onPlane({ x, y }) {
    const [a, b, c, d, e, f, g, h] = this.#matrix;
    const turn = (a - g * x) * (e - h * y) - (b - h * x) * (d - g * y);
    const across = ((x - c) * (e - h * y) - (b - h * x) * (y - f)) / turn;
    const down = ((a - g * x) * (y - f) - (x - c) * (d - g * y)) / turn;
    return turn > 0 ? { x: across, y: down } : null;
  }

  /**
   * The rectangle's width over its height, if the camera looked at the middle of the picture.
   * Its sides are at right angles, which gives the focal length unless two of them seem parallel.
   * @param {number} side of the square that the picture fills
   */
  proportion(side) {
    const [a, b, , d, e, , g, h] = this.#matrix;
    const [across, down] = [
      [a / side - g / 2, d / side - g / 2, g],
      [b / side - h / 2, e / side - h / 2, h],
    ];
    const found = Math.sqrt(-(across[0] * down[0] + across[1] * down[1]) / (g * h));
    const slant = Math.min(Math.abs(g), Math.abs(h));
    const isSure = slant > LEAST_SLANT && found > WIDEST_LENS && found < LONGEST_LENS;
    const lens = isSure ? found : USUAL_LENS;
    const [wide, high] = [across, down].map(([x, y, z]) => Math.hypot(x, y, z * lens));
    return wide / high;
  }
}
