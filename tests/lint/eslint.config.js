// Run from the repository's root, to which the patterns are relative: see `make lint-js`.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["src/**"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "max-lines-per-function": ["error", 30],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: use textContent.",
        })),
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { ecmaVersion: 2024, globals: globals.nodeBuiltin } },
  // These also hold functions that run in the page.
  { files: ["tests/web/**"], languageOptions: { globals: globals.browser } },
];
