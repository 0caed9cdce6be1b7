// Judges a reply by the description. The published schemas are open, so that a new field breaks no
// client. Here they are closed, so that a new field cannot go undescribed.
import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";
import { description } from "./sources.js";

const options = { allowUnionTypes: true, formats: { int32: true, int64: true } };
const ajv = new Ajv(options);

function closed(schema) {
  return JSON.parse(JSON.stringify(schema), (_, node) =>
    node?.type === "object" ? { ...node, additionalProperties: false } : node,
  );
}

export function assertValid(schema, value, what) {
  assert.ok(ajv.validate(schema, value), `${what}: ${ajv.errorsText()}`);
}

/** An unknown path and an unlisted method belong to no operation, and are refused like any request. */
function describedResponse({ path, method, status }) {
  const operation = description.paths[path]?.[method === "HEAD" ? "get" : method.toLowerCase()];
  if (!operation) {
    assert.equal(status, description.paths[path] ? 405 : 404, path);
    return description.components.responses.Refused;
  }
  assert.ok(operation.responses[status], `${method} ${path} has no response ${status}`);
  return operation.responses[status];
}

function assertHeaders(described, headers) {
  for (const [name, { required, schema }] of Object.entries(described)) {
    const value = headers[name.toLowerCase()];
    if (required || value !== undefined) {
      assertValid(schema, schema.type === "integer" ? Number(value) : value, name);
    }
  }
}

export function assertConforms(reply) {
  const response = describedResponse(reply);
  assertHeaders(response.headers, reply.headers);
  const media = response.content[reply.type];
  assert.ok(media, `the type ${reply.type} is not described`);
  if (reply.method !== "HEAD") {
    assertValid(closed(media.schema), reply.body, "the body");
  }
}
