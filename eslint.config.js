import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // What players type must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  { files: ["crates/site/assets/**"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and pass functions to the page.
  { files: ["tests/browser/**", "crates/browser/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
