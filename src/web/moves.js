// Routes as strings of R and D, and the rooms that they pass through.

/** @import { Room } from "./api.js" */

/**
 * @param {Room} start
 * @param {string} moves
 * @returns {Room[]} the start, and then the room after each move
 */
export function roomsAlong(start, moves) {
  const rooms = [start];
  for (const move of moves) {
    const [row, col] = rooms[rooms.length - 1];
    rooms.push(move === "D" ? [row + 1, col] : [row, col + 1]);
  }
  return rooms;
}

/**
 * Whether steps right and down lead from one room to the other.
 * @param {Room} from
 * @param {Room} to
 */
export const leadsTo = (from, to) => from[0] <= to[0] && from[1] <= to[1];

/**
 * How many steps a route lacks to reach the exit. A number is negative if it goes too far.
 * @param {{start: Room, exit: Room}} ends
 * @param {string} moves
 */
export function stepsLeft({ start, exit }, moves) {
  const [row, col] = roomsAlong(start, moves)[moves.length];
  return { right: exit[1] - col, down: exit[0] - row };
}

/**
 * @param {{start: Room, exit: Room}} ends
 * @param {string} moves
 */
export const joinsEnds = (ends, moves) => Object.values(stepsLeft(ends, moves)).every((steps) => steps === 0);

/**
 * Keeps as much of a route as can lead to a room. From there it goes right, and then down.
 * @param {Room} start which must lead to the room
 * @param {string} moves
 * @param {Room} room
 */
export function movesTo(start, moves, room) {
  const kept = roomsAlong(start, moves).filter((passed) => leadsTo(passed, room));
  const [row, col] = kept[kept.length - 1];
  return moves.slice(0, kept.length - 1) + "R".repeat(room[1] - col) + "D".repeat(room[0] - row);
}

/** @param {Room} room */
export const nameOf = ([row, col]) => `row ${row}, column ${col}`;
