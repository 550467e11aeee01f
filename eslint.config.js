import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "site", "dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": ["error", { destructuring: "all" }] } },
  { files: ["spiderbank/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "benchmarks/**"], languageOptions: { globals: globals.node } },
];
