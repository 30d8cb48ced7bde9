import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names come from files: build nodes with dom.js, so that text stays text.",
}));

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["page/**", "site/**"], rules: { "no-restricted-properties": ["error", ...markup] } },
  { files: ["browser/**"], languageOptions: { globals: globals.node } },
];
