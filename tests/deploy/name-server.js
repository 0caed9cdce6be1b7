// Stands in for the name server that a container engine gives a Compose network.
import { createSocket } from "node:dgram";
import { once } from "node:events";

const HEADER_SIZE = 12;
const TYPE_A = 1;
const ANSWER = 0x8580;
const NO_SUCH_NAME = 0x8583;

function answer(query, name, addresses) {
  const nameEnd = query.indexOf(0, HEADER_SIZE);
  const asked = query.toString("latin1", HEADER_SIZE + 1, nameEnd);
  const known = asked === name && addresses.length > 0;
  const listed = known && query.readUInt16BE(nameEnd + 1) === TYPE_A ? addresses : [];

  const head = Buffer.from(query.subarray(0, nameEnd + 5));
  head.writeUInt16BE(known ? ANSWER : NO_SUCH_NAME, 2);
  head.writeUInt16BE(listed.length, 6);
  head.fill(0, 8, HEADER_SIZE);
  // The question's name, type A, class IN, ten minutes to live, and four bytes of address.
  const record = [0xc0, HEADER_SIZE, 0, TYPE_A, 0, 1, 0, 0, 2, 88, 0, 4];
  const records = listed.map((address) => Buffer.from([...record, ...address.split(".")]));
  return Buffer.concat([head, ...records]);
}

/** Resolves one name, which has no dots, to whatever `addresses()` returns at the time. */
export async function startNameServer(t, name, addresses) {
  const socket = createSocket("udp4", (query, peer) => {
    socket.send(answer(query, name, addresses()), peer.port, peer.address);
  });
  await once(socket.bind(53, "127.0.0.11"), "listening");
  t.after(() => socket.close());
}
