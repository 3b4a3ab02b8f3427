// Writes the map's named regions (regions.json) and its inland borders, rivers and lakes
// (details.json) from Natural Earth's shapefiles (public domain). scripts/regions.sh fetches those.
//
//     node scripts/regions.js SHAPEFILES OUTPUT

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mergeArcs, meshArcs } from "topojson-client";
import { topology } from "topojson-server";
import { presimplify } from "topojson-simplify";
import { VISIBLE_AREA, measure, pack } from "./shapes.js";

/** @typedef {import("./shapes.js").Ring} Ring */
/** @typedef {{type: string, arcs: any, properties: Record<string, any>}} Shape */

/** Natural Earth's `min_zoom` of the divisions that are well known, and of the smallest that are kept. */
const [WELL_KNOWN, SMALLEST] = [5, 7];
/** Countries whose own parts are well known, though their provinces are too small to keep. */
const UNIONS = ["GBR"];
/** In square degrees: a point that changes a line by less is dropped. */
const FINEST = VISIBLE_AREA / 128;
const PHYSICAL = "'Basin','Delta','Desert','Geoarea','Island','Island group','Isthmus','Pen/cape','Plain','Plateau'";

const [shapefiles, output] = process.argv.slice(2);

/**
 * A layer's shapes, with the arcs that neighbours share weighed once.
 * @param {string} name
 * @param {string} fields
 * @param {string} where
 */
function read(name, fields, where) {
  const options = ["-f", "GeoJSON", "-lco", "COORDINATE_PRECISION=4", "-select", fields, "-where", where];
  const file = join(shapefiles, `${name}.shp`);
  const text = execFileSync("ogr2ogr", [...options, "/vsistdout/", file], { maxBuffer: 2 ** 28 });
  const whole = /** @type {any} */ (topology({ layer: JSON.parse(text.toString()) }));
  const { arcs } = presimplify(whole);
  return {
    whole,
    shapes: /** @type {Shape[]} */ (whole.objects.layer.geometries).filter((shape) => shape.arcs),
    /** @type {(numbers: number[]) => Ring} */
    follow: (numbers) => numbers.flatMap((n, i) => (n < 0 ? arcs[~n].toReversed() : arcs[n]).slice(i ? 1 : 0)),
  };
}

/** @type {(shape: {type: string, arcs: any}) => number[][]} */
const outerRings = ({ type, arcs }) => (type === "Polygon" ? [arcs] : arcs).map((/** @type {any} */ rings) => rings[0]);

/** @type {(line: Ring, least: number) => Ring} */
const simplified = (line, least) => line.filter(([, , area]) => area >= least);

/** @type {(number: number) => number} */
const rounded = (number) => Number(number.toFixed(2));

/** The zoom of our map at which Natural Earth would first draw a thing. Its maps are narrower. */
const zoomFor = (/** @type {number} */ minZoom) => rounded(Math.max(2.5, minZoom - 2.2));

/**
 * The middle and the size of a region's largest part.
 * @param {Ring[]} rings
 */
function extent(rings) {
  const [largest] = rings.toSorted((a, b) => measure(b).area - measure(a).area);
  const span = (/** @type {number} */ axis) => {
    const values = largest.map((point) => point[axis]).sort((a, b) => a - b);
    return rounded(values[values.length - 1] - values[0]);
  };
  const [longitude, latitude] = measure(largest).centre;
  return { latitude, longitude, size: [span(0), span(1)] };
}

/**
 * A region's outline, just fine enough to shade it when it fills the map.
 * @param {Ring[]} rings
 */
function outline(rings) {
  const area = rings.reduce((sum, ring) => sum + measure(ring).area, 0);
  const large = rings.filter((ring) => measure(ring).area > area / 100);
  return large.map((ring) => simplified(ring, area / 1200)).filter((ring) => ring.length > 3).map(pack);
}

/** @type {(...names: (string | null)[]) => string[]} */
const distinct = (...names) => [...new Set(names.filter((name) => name !== null))];

/** @type {(shapes: Shape[], field: string) => Shape[][]} */
function groups(shapes, field) {
  const values = new Set(shapes.map((shape) => shape.properties[field]));
  return [...values].map((value) => shapes.filter((shape) => shape.properties[field] === value));
}

const provinces = read(
  "cultural/ne_10m_admin_1_states_provinces_lakes",
  "name,name_en,admin,adm0_a3,geonunit,min_zoom,latitude,longitude",
  `min_zoom <= ${SMALLEST} OR adm0_a3 IN (${UNIONS.map((code) => `'${code}'`)})`,
);
const regions = [];
const borders = [];
for (const shapes of groups(provinces.shapes, "adm0_a3")) {
  const isUnion = UNIONS.includes(shapes[0].properties.adm0_a3);
  const minZoom = isUnion ? WELL_KNOWN : Math.min(...shapes.map((shape) => shape.properties.min_zoom));
  const zoom = zoomFor(minZoom);
  for (const parts of isUnion ? groups(shapes, "geonunit") : shapes.map((shape) => [shape])) {
    const { name, name_en: english, admin: within, geonunit, latitude, longitude } = parts[0].properties;
    if (!name) continue;
    const rings = outerRings(mergeArcs(provinces.whole, /** @type {any} */ (parts))).map(provinces.follow);
    // Natural Earth's own point for a label is inside even a crooked province.
    const middle = isUnion ? {} : { latitude: rounded(latitude), longitude: rounded(longitude) };
    const fame = minZoom <= WELL_KNOWN ? { rings: outline(rings) } : { minor: true };
    const names = isUnion ? [geonunit] : distinct(name, english);
    regions.push({ names, within, ...extent(rings), ...middle, zoom, ...fame });
  }
  const parted = (/** @type {any} */ a, /** @type {any} */ b) =>
    isUnion ? a.properties.geonunit !== b.properties.geonunit : a !== b;
  const country = /** @type {any} */ ({ type: "GeometryCollection", geometries: shapes });
  const lines = meshArcs(provinces.whole, country, parted).arcs.map(provinces.follow);
  borders.push({ kind: "border", zoom, lines: lines.map((line) => pack(simplified(line, FINEST))) });
}

const physical = read("physical/ne_50m_geography_regions_polys", "NAME_EN", `FEATURECLA IN (${PHYSICAL})`);
for (const shape of physical.shapes) {
  const region = { names: [shape.properties.NAME_EN], ...extent(outerRings(shape).map(physical.follow)) };
  // Antarctica is left out.
  if (region.latitude > -60) regions.push(region);
}

/**
 * Natural Earth's English names drop the "Rio" that English keeps, and only some end in "River".
 * @param {Record<string, any>} properties
 * @returns {string | undefined}
 */
const riverName = ({ name, name_en: english }) => (/^R[ií]o /.test(name) ? name : english?.replace(/ River$/, ""));

const water = read("physical/ne_10m_rivers_lake_centerlines", "name,name_en,min_zoom", "scalerank <= 7");
const rivers = water.shapes.map(({ type, arcs, properties }) => ({
  kind: "river",
  name: riverName(properties),
  zoom: zoomFor(properties.min_zoom),
  lines: (type === "LineString" ? [arcs] : arcs).map((/** @type {number[]} */ line) => pack(simplified(water.follow(line), FINEST))),
}));

const still = read("physical/ne_50m_lakes", "min_zoom", "1 = 1");
const lakes = still.shapes.map((shape) => ({
  kind: "lake",
  zoom: zoomFor(shape.properties.min_zoom),
  lines: outerRings(shape).map((ring) => simplified(still.follow(ring), FINEST)).filter((ring) => ring.length > 4).map(pack),
}));

const details = [...borders, ...rivers, ...lakes].filter(({ lines }) => lines.length > 0);
for (const [name, rows] of Object.entries({ regions, details })) {
  writeFileSync(join(output, `${name}.json`), `[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]\n`);
}
