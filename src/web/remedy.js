// A level with no route: why, and the button that mends it in one step.
import { byId, remark, showNote } from "./dom.js";
import { edit } from "./editor.js";
import { withOpenRooms, withRules } from "./edits.js";
import { isSameRoom } from "./level.js";
import { nameOf } from "./moves.js";

/** @import { Answer, Details, Dungeon, Remedy } from "./api.js" */
/** @import { Level } from "./level.js" */

const MOST_ROOMS_NAMED = 2;

/** @param {Answer & Partial<Details>} answer */
export function describeRemedy({ remedy, start, exit }) {
  if (remedy?.blocked_at) {
    const death = `The knight dies at ${nameOf(remedy.blocked_at)}`;
    return `The Health cap is too low. ${death}. The lowest cap that works is ${remedy.max_hp}.`;
  }
  if (!remedy?.open) return undefined;
  const { open } = remedy;
  const end = isSameRoom(start, open[0]) ? "start" : isSameRoom(exit, open[open.length - 1]) && "exit";
  const rooms = open.slice(0, MOST_ROOMS_NAMED).map(nameOf);
  if (open.length > rooms.length) rooms.push(`and ${open.length - rooms.length} more`);
  return `${end ? `The ${end} is a wall` : "Walls block every route"}. To open: ${rooms.join("; ")}.`;
}

/**
 * @param {Level} level
 * @param {Remedy} remedy
 */
const withRemedy = (level, { open, max_hp }) => (open ? withOpenRooms(level, open) : withRules(level, { max_hp }));

/** @param {Dungeon} dungeon */
export function showRemedy(dungeon) {
  const { remedy } = dungeon;
  const button = byId("apply-remedy");
  showNote("no-route", describeRemedy(dungeon));
  button.hidden = !remedy;
  if (!remedy) return;
  const walls = remedy.open?.length;
  button.textContent = walls ? `Open ${walls} ${walls > 1 ? "walls" : "wall"}` : `Raise the cap to ${remedy.max_hp}`;
  // One remedy can lead to another, which a double click must not apply unseen.
  button.onclick = ({ detail: clicks }) =>
    clicks <= 1 &&
    edit((level) => {
      if (level === dungeon.level) return withRemedy(level, remedy);
      remark("The level has changed since this remedy was found. Wait for the new answer.");
      return undefined;
    });
}
