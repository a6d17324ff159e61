import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["**/*.js"],
    languageOptions: {
      globals: Object.fromEntries(
        ["console", "performance", "process", "structuredClone", "URL"].map((name) => [name, "readonly"]),
      ),
    },
  },
  // TypeScript checks their names, and knows the browser's and p5.js's.
  { files: ["examples/**"], rules: { "no-undef": "off" } },
);
