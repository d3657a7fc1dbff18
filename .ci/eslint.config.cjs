const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["src/page/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    // These run in Node.js, and hand functions to the browser.
    files: ["src/tests/**/*.js", "src/benches/*.js", ".ci/*.cjs"],
    languageOptions: { sourceType: "commonjs", globals: { ...globals.node, ...globals.browser } },
  },
];
