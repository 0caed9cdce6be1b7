// The comparison as bars: a panel for each size, scaled to its fastest server.
import { figure } from "./table.js";

const [LEFT, BARS, ROW] = [84, 420, 22];

function panel({ title, rates }, top) {
  const most = Math.max(...Object.values(rates));
  const bars = Object.entries(rates).map(([name, rate], index) => {
    const [y, width] = [top + 10 + index * ROW, Math.max(1, Math.round((rate / most) * BARS))];
    const fill = name === "min-hp" ? "#e67814" : "#509bd7";
    return `<text x="${LEFT - 8}" y="${y + 13}" text-anchor="end">${name}</text>
<rect x="${LEFT}" y="${y}" width="${width}" height="17" fill="${fill}"/>
<text x="${LEFT + width + 6}" y="${y + 13}">${figure(rate)}</text>`;
  });
  return [`<text x="12" y="${top}" font-weight="bold">${title}</text>`, ...bars].join("\n");
}

export function chart(panels) {
  const step = Object.keys(panels[0].rates).length * ROW + 36;
  const size = `width="${LEFT + BARS + 70}" height="${panels.length * step + 10}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="13">
<title>Requests a second on one core</title>
<rect ${size} fill="#fff"/>
${panels.map((each, index) => panel(each, 24 + index * step)).join("\n")}
</svg>
`;
}
