// Reads the description and the docs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { root } from "../support/server.js";

export const read = (path) => readFileSync(join(root, path), "utf8");

export const descriptionText = read("api/openapi.yaml");

function dereference(node, document) {
  if (Array.isArray(node)) return node.map((item) => dereference(item, document));
  if (node === null || typeof node !== "object") return node;
  if (node.$ref) {
    const keys = node.$ref.split("/").slice(1);
    return dereference(
      keys.reduce((parent, key) => parent[key], document),
      document,
    );
  }
  return Object.fromEntries(
    Object.entries(node).map(([key, value]) => [key, dereference(value, document)]),
  );
}

export const document = parse(descriptionText, { maxAliasCount: -1 });

/** With every $ref replaced by its target. */
export const description = dereference(document, document);

/** The captured groups of every match, of which there must be one at least. */
export function matches(text, pattern) {
  const found = [...text.matchAll(pattern)].map((match) => match.slice(1));
  assert.ok(found.length > 0, `nothing matches ${pattern}`);
  return found;
}

export const firstGroups = (text, pattern) => matches(text, pattern).map(([group]) => group);

/** The text under a second-level heading of a page in docs/. */
export function section(page, heading) {
  const found = read(`docs/${page}`)
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`));
  assert.ok(found, `docs/${page} has no section ${heading}`);
  return found;
}

export const codeBlocks = (text, language) =>
  firstGroups(text, new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"));

export function assertSameSet(actual, expected, message) {
  const sorted = (items) => [...new Set(items)].sort();
  assert.deepEqual(sorted(actual), sorted(expected), message);
}
