// How the map's shapes are measured and written, as src/catalogue/atlas reads them.

/** @typedef {number[][]} Ring Longitude, latitude and the area that dropping the point changes. */

const STEPS_PER_DEGREE = 100;
const DEEPEST_LEVEL = 5;
/** In square degrees: about one pixel of the whole world's map. */
export const VISIBLE_AREA = 0.2;

/**
 * A ring's area and centre of gravity.
 * @param {Ring} ring
 * @returns {{area: number, centre: number[]}}
 */
export function measure(ring) {
  let [area, x, y] = [0, 0, 0];
  ring.forEach(([x0, y0], i) => {
    const [x1, y1] = ring[(i + 1) % ring.length];
    const cross = x0 * y1 - x1 * y0;
    [area, x, y] = [area + cross / 2, x + (x0 + x1) * cross, y + (y0 + y1) * cross];
  });
  const centre = [x, y].map((sum) => Number((sum / (6 * area)).toFixed(2)));
  return { area: Math.abs(area), centre };
}

/**
 * Each point as its step from the one before, and the least zoom at which it is drawn.
 * @param {Ring} ring
 * @returns {number[][]}
 */
export function encode(ring) {
  let from = [0, 0];
  return ring.map(([x, y, area]) => {
    const to = [x, y].map((degrees) => Math.round(degrees * STEPS_PER_DEGREE));
    const step = [to[0] - from[0], to[1] - from[1]];
    from = to;
    const level = Math.ceil(Math.log2(VISIBLE_AREA / area) / 2);
    return [...step, Math.min(Math.max(level, 0), DEEPEST_LEVEL)];
  });
}

/**
 * The same numbers as text, in Google's encoded polyline format, which is a third of the size.
 * @param {Ring} ring
 * @returns {string}
 */
export function pack(ring) {
  const codes = encode(ring).flat().flatMap((number) => {
    const chunks = [];
    let rest = number < 0 ? ~(number << 1) : number << 1;
    for (; rest >= 32; rest >>= 5) chunks.push(32 | (rest & 31));
    return [...chunks, rest];
  });
  return codes.map((code) => String.fromCharCode(code + 63)).join("");
}
