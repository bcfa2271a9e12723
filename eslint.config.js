import js from "@eslint/js";
import compat from "eslint-plugin-compat";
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
  // The site must run in the oldest browsers that package.json names. jsconfig.json limits its built-ins likewise.
  { ...compat.configs["flat/recommended"], files: ["crates/site/assets/**"], languageOptions: { ecmaVersion: 2022, globals: globals.browser } },
  { files: ["**/early/browser-check.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  // Tests run in Node, and pass functions to the page.
  { files: ["tests/browser/**", "crates/browser/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
