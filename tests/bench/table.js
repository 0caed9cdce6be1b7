// Figures, and Markdown tables of them.
export const figure = (value) =>
  value.toLocaleString("en-US", { maximumSignificantDigits: value < 10 ? 2 : 3 });

export const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

export const ratios = (ours, theirs) => ours.map((rate, round) => rate / theirs[round]);

export function withSpread(values) {
  const spread = (Math.max(...values) - Math.min(...values)) / 2 / median(values);
  return `${figure(median(values))} ±${Math.round(100 * spread)}%`;
}

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHead(...titles) {
  console.log();
  printRow(...titles);
  console.log(`|---|${"--:|".repeat(titles.length - 1)}`);
}
