// The rules that keep the OpenAPI file fit for client generators.
import assert from "node:assert/strict";
import { test } from "node:test";
import { description, document } from "./sources.js";

const { schemas } = description.components;

/** Every object in a tree, with the keys that lead to it. */
function* nodesOf(node, path = []) {
  if (node === null || typeof node !== "object") return;
  yield [path.join("/"), node];
  for (const [key, child] of Object.entries(node)) yield* nodesOf(child, [...path, key]);
}

test("only an id has several shapes", () => {
  const unions = [...nodesOf(document)].filter(([, node]) => node.oneOf || node.anyOf || node.allOf);
  assert.deepEqual(unions.map(([path]) => path), ["components/schemas/Id"]);
});

test("a list of types is one type and null, and stands only in responses", () => {
  for (const [path, { type }] of nodesOf(schemas)) {
    if (!Array.isArray(type)) continue;
    assert.deepEqual(type.slice(1), ["null"], path);
    assert.doesNotMatch(path, /^(SolveRequest|BatchRequest)\//);
  }
});

test("no name is used twice among the components", () => {
  const names = Object.values(document.components).flatMap(Object.keys).map((name) => name.toLowerCase());
  assert.deepEqual(names.filter((name, k) => names.indexOf(name) !== k), []);
});

test("each JSON request is an object that requires its grid or its items", () => {
  for (const [path, required] of [["/min-hp", "dungeon"], ["/min-hp/batch", "items"]]) {
    const { schema } = description.paths[path].post.requestBody.content["application/json"];
    assert.deepEqual([schema.type, schema.required], ["object", [required]]);
  }
  assert.deepEqual(Object.keys(schemas.End.properties), ["row", "col", "tile"]);
});

test("a batch's result has the fields of an answer and an error, and requires none", () => {
  const result = schemas.BatchAnswer.properties.results.items;
  assert.deepEqual(result.properties, { ...schemas.Answer.properties, error: schemas.Problem });
  assert.equal(result.required, undefined);
});
