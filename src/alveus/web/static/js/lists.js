/** Changes to a list that give a new one. Safari 15 lacks `with` and `toSpliced`. */

/**
 * @template T
 * @param {T[]} list
 * @param {number} at
 * @param {T} item
 */
export const replaced = (list, at, item) => list.map((old, place) => (place === at ? item : old));

/**
 * @template T
 * @param {T[]} list
 * @param {number} at
 */
export const without = (list, at) => list.filter((_, place) => place !== at);
