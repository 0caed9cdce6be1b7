// Figures, and Markdown tables of them.
export const figure = (value) =>
  value.toLocaleString("en-US", { maximumSignificantDigits: value < 10 ? 2 : 3 });

export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHead(...titles) {
  console.log();
  printRow(...titles);
  console.log(`|---|${"--:|".repeat(titles.length - 1)}`);
}
