import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/"] },
  js.configs.recommended,
  { files: ["app/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["app/**/*-worklet.js"], languageOptions: { globals: globals.audioWorklet } },
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "prefer-const": "error",
      "no-restricted-properties": ["error", { property: "innerHTML", message: "Users' text must stay text." }],
    },
  },
];
