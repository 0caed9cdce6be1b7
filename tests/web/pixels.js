// Checks on what is really drawn: where things are, and the colours in a screenshot.
import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { root } from "../support/server.js";

export const screenshots = process.env.SCREENSHOTS ?? `${root}build/screenshots`;

export const boxesOf = (app, selector) =>
  app.page
    .locator(selector)
    .evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));

export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** It allows a pixel for the outline of the inner one. */
export const contains = (outer, inner) =>
  inner.x >= outer.x - 1 &&
  inner.y >= outer.y - 1 &&
  inner.x + inner.width <= outer.x + outer.width + 1 &&
  inner.y + inner.height <= outer.y + outer.height + 1;

/** Runs in the page, and finds the places that placesWithoutInk looks at. */
export function findInk() {
  const route = document.getElementById("route");
  const origin = document.getElementById("overlay").getBoundingClientRect();
  const onRoute = [0.1, 0.35, 0.6, 0.85].map((share) => {
    const { x, y } = route.getPointAtLength(share * route.getTotalLength());
    return { x: origin.x + x, y: origin.y + y, width: 1, height: 1 };
  });
  const numbers = [...document.querySelectorAll("#numbers text")];
  return {
    onRoute,
    onNumbers: numbers.map((number) => number.getBoundingClientRect().toJSON()),
    ink: getComputedStyle(route).stroke.match(/\d+/g).map(Number),
    scale: devicePixelRatio,
  };
}

function holdsColour({ data, width: stride }, { x, y, width, height }, colour, scale) {
  for (let row = Math.floor(y * scale); row < (y + height) * scale; row++) {
    for (let col = Math.floor(x * scale); col < (x + width) * scale; col++) {
      const at = 4 * (row * stride + col);
      if (colour.every((channel, k) => Math.abs(data[at + k] - channel) < 24)) return true;
    }
  }
  return false;
}

/** The places on the path and the numbers that do not show in a screenshot of the window. */
export function placesWithoutInk(png, { onRoute, onNumbers, ink, scale }) {
  const image = PNG.sync.read(png);
  assert.ok(onNumbers.length > 0);
  const isInked = (place) => holdsColour(image, place, ink.slice(0, 3), scale);
  return [...onRoute, ...onNumbers].filter((place) => !isInked(place));
}
