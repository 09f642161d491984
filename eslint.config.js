import js from "@eslint/js";
import { createTypeScriptImportResolver } from "eslint-import-resolver-typescript";
import { importX } from "eslint-plugin-import-x";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** What each folder of src/ may import. A paper flows one way: sources, parse, nlp, graph, resolvers. */
const LAYERS = {
  paper: [],
  sources: ["paper"],
  parse: ["paper"],
  nlp: ["paper"],
  graph: ["paper"],
  export: ["paper"],
  dictionary: ["paper"],
  evaluate: ["paper", "parse"],
  ingest: ["paper", "sources", "parse", "nlp", "graph"],
  schema: ["paper", "export"],
  resolvers: ["paper", "export", "graph", "ingest", "schema"],
  server: ["paper", "graph", "ingest", "schema", "resolvers"],
};
const zones = Object.entries(LAYERS).map(([folder, allowed]) => ({
  target: `src/${folder}`,
  from: "src",
  except: [folder, ...allowed].map((name) => `./${name}`),
}));

export default defineConfig(
  { ignores: ["dist", ".venv"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["web/**", "test/system/reader*"], languageOptions: { globals: globals.browser } },
  {
    files: ["src/**/*.ts", "training/*.ts", "bench/*.ts", "web/**/*.{ts,tsx}"],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: { "import-x/resolver-next": [createTypeScriptImportResolver()], "import-x/extensions": [".ts", ".tsx"] },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { zones }],
      "no-restricted-properties": ["error", { object: "process", property: "env", message: "Read it in config.ts." }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      // The schema's classes, and the driver's, only describe plain objects.
      "@typescript-eslint/no-unsafe-class-instance-assignment": "off",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  { files: ["src/config.ts", "bench/*.ts"], rules: { "no-restricted-properties": "off" } },
);
