// Judges a reply by the description. The published schemas are open, so that a new field breaks no
// client. Here they are closed, so that a new field cannot go undescribed.
import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";
import { description } from "./sources.js";

const options = { allowUnionTypes: true, formats: { int32: true, int64: true } };
const ajv = new Ajv(options);
const transportHeaders = ["connection", "content-length", "content-type", "date"];

function closed(schema) {
  return JSON.parse(JSON.stringify(schema), (_, node) =>
    node?.type === "object" ? { ...node, additionalProperties: false } : node,
  );
}

export function assertValid(schema, value, what) {
  assert.ok(ajv.validate(schema, value), `${what}: ${ajv.errorsText()}`);
}

/** An unknown path goes by NotFound, and an unlisted method by the route's own. */
function describedResponse({ path, method, status }) {
  const route = description.paths[path];
  if (!route) {
    assert.equal(status, 404, path);
    return description.components.responses.NotFound;
  }
  const operation = route[method.toLowerCase()] ?? route.post ?? route.get;
  assert.ok(operation.responses[status], `${method} ${path} has no response ${status}`);
  return operation.responses[status];
}

function assertHeaders(described, headers) {
  const known = [...transportHeaders, ...Object.keys(described).map((name) => name.toLowerCase())];
  for (const name of Object.keys(headers)) {
    assert.ok(known.includes(name), `the header ${name} is not described`);
  }
  for (const [name, { required, schema }] of Object.entries(described)) {
    const value = headers[name.toLowerCase()];
    if (required || value !== undefined) {
      assertValid(schema, schema.type === "integer" ? Number(value) : value, name);
    }
  }
}

/** Returns the description of the reply's media type, if it has a body. */
export function assertConforms(reply) {
  const response = describedResponse(reply);
  assertHeaders(response.headers, reply.headers);
  if (!response.content) {
    assert.equal(reply.body, "");
    return undefined;
  }
  const media = response.content[reply.type];
  assert.ok(media, `the type ${reply.type} is not described`);
  if (reply.method !== "HEAD") {
    assertValid(closed(media.schema), reply.body, "the body");
  }
  return media;
}
