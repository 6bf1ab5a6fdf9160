"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    // The scripts of a page are joined in one function, whose names they share. tsc sees those.
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  { files: [".ci/**", "**/testdata/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
