// Prints the map's outlines, from Natural Earth's 1:50m countries (public domain) as the
// world-atlas package carries them:
//
//     node scripts/outlines.js > src/catalogue/atlas/outlines.json

import { readFileSync } from "node:fs";
import { presimplify } from "topojson-simplify";
import { encode, measure } from "./shapes.js";

/** @typedef {import("./shapes.js").Ring} Ring */

const file = new URL(import.meta.resolve("world-atlas/countries-50m.json"));
const world = JSON.parse(readFileSync(file, "utf8"));
// Points are weighed on the arcs that neighbours share, so both sides of a border keep the same.
const { arcs } = presimplify(world);
const regionNames = new Intl.DisplayNames("en", { type: "region", fallback: "none" });

/**
 * Joins arcs into a ring that does not jump at the 180th meridian.
 * @param {number[]} numbers
 * @returns {Ring}
 */
function join(numbers) {
  const points = numbers.flatMap((n) => (n < 0 ? arcs[~n].toReversed() : arcs[n]).slice(1));
  let last = points[0][0];
  const ring = points.map(([x, ...rest]) => [(last = x + 360 * Math.round((last - x) / 360)), ...rest]);
  const [first] = ring[0];
  const circlesThePole = Math.abs(last - first) > 180;
  return circlesThePole ? [...ring, [last, -90, Infinity], [first, -90, Infinity]] : ring;
}

/**
 * A ring, and its copy a turn away if it runs off the side of the map.
 * @param {Ring} ring
 * @returns {Ring[]}
 */
function wrap(ring) {
  const turns = [0, -360, 360].map((turn) => ring.map(([x, ...rest]) => [x + turn, ...rest]));
  return turns.filter((copy) => copy.some(([x]) => Math.abs(x) < 180));
}

/**
 * @param {{id?: string, type: string, arcs: number[][] | number[][][], properties: {name: string}}} shape
 * @returns {string}
 */
function country({ id, type, arcs: parts, properties: { name } }) {
  const numbers = /** @type {number[][]} */ (type === "Polygon" ? parts : parts.flat());
  const rings = numbers.map(join).flatMap(wrap);
  const [{ centre }] = rings.map(measure).filter((ring) => Math.abs(ring.centre[0]) <= 180).sort((a, b) => b.area - a.area);
  // Natural Earth abbreviates, so the name in full is added.
  const region = id && new Intl.Locale(`und-${id}`).region;
  const full = region ? regionNames.of(region) : undefined;
  const names = [...new Set([name, full ?? name])];
  return JSON.stringify({ names, longitude: centre[0], latitude: centre[1], rings: rings.map(encode) });
}

console.log(`[\n${world.objects.countries.geometries.map(country).join(",\n")}\n]`);
