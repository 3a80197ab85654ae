import js from "@eslint/js";
import globals from "globals";

// Run from the repository's root, because the page lies outside this folder.
export default [
  { ignores: ["src/frontends/page/vendor"] },
  js.configs.recommended,
  {
    files: ["src/**/page/*.js", "bindings/wasm/*.js"],
    languageOptions: { globals: { ...globals.browser, FluentBundle: "readonly" } },
  },
  { files: ["tests/page/*.js"], languageOptions: { globals: globals.node } },
];
