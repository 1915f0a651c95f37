// Bundles the app, the report page, the league's page, or a game's view. README.md has the commands.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const read = (path) => readFileSync(join(here, path), "utf8");
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
// Its paths lead to declarations of types.
const { paths: _, ...compilerOptions } = JSON.parse(read("tsconfig.json")).compilerOptions;

async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    outdir: "out",
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    target: ["es2022", "chrome111", "firefox114", "safari16.4"],
    tsconfigRaw: { compilerOptions },
    ...options,
  }).catch(() => process.exit(1)); // esbuild has printed why.
  const [script, style] = [".js", ".css"].map(
    (kind) => outputFiles.find(({ path }) => path.endsWith(kind))?.text ?? "",
  );
  if (/<!--|<\/script/i.test(script)) fail("A script may not hold the text <!-- or </script.");
  return { script, style, inputs: Object.keys(metafile.inputs), outputs: Object.values(metafile.outputs) };
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Resolves the modules that src/main.tsx shares to its copies. They keep their exports, so that a wrong import fails here. */
const sharedModules = {
  name: "shared",
  setup(plugin) {
    const filter = /^(holmgang|three|preact(\/hooks|\/jsx-runtime)?)$/;
    plugin.onResolve({ filter }, ({ path }) => ({ path, namespace: "shared" }));
    plugin.onLoad({ filter, namespace: "shared" }, async ({ path }) => {
      const names =
        path === "holmgang"
          ? (await bundle({ entryPoints: ["src/sdk.ts"], bundle: false, format: "esm" })).outputs[0].exports
          : Object.keys(await import(path));
      const lines = names.map((name) => `export const ${name} = /* @__PURE__ */ get("${name}");`);
      return {
        contents: `const get = (name) => globalThis.holmgang.modules["${path}"][name];${lines.join("")}`,
      };
    });
  },
};

/** The script learns its game's name from its element. */
async function bundleView(given) {
  const folder = realpathSync(given);
  const contents = `import view from "./index.ts";
    globalThis.holmgang.views.set(document.currentScript.dataset.game, view);`;
  const view = await bundle({
    stdin: { contents, resolveDir: folder },
    nodePaths: [join(here, "node_modules")],
    loader: { ".png": "dataurl", ".jpg": "dataurl", ".svg": "dataurl" },
    plugins: [sharedModules],
  });
  const foreign = view.inputs.find(
    (path) =>
      !/^<stdin>$|^shared:|node_modules\/three\/examples\//.test(path) &&
      !resolve(here, path).startsWith(folder + sep),
  );
  if (foreign)
    fail(`A view imports only holmgang, three, preact and its own files, not ${resolve(here, foreign)}.`);
  return view;
}

function licencesOf(outputs) {
  const packages = outputs
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, input]) => input.bytesInOutput > 0)
    .flatMap(([path]) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  return [...new Set(packages)].sort().map((name) => {
    const file = readdirSync(join(here, "node_modules", name)).find((entry) => /^licen[cs]e/i.test(entry));
    return file ? `${name}\n\n${read(`node_modules/${name}/${file}`)}` : fail(`${name} has no licence file.`);
  });
}

/** With a `slot`, the program puts its data in place of `@SLOT@`. `scripts` and `styles` are more elements. */
function page({ script, style, outputs }, { slot, policy, styles = "", scripts = "" }) {
  const rules = ["default-src 'none'", ...policy, "img-src data:", "base-uri 'none'", "form-action 'none'"];
  const blank = `@${slot?.toUpperCase()}@`;
  if (slot && (script + style).includes(blank)) fail("The page must hold its data's place just once.");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${rules.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Holmgang</title>
<link rel="icon" href="data:image/svg+xml;base64,${Buffer.from(read("src/icon.svg")).toString("base64")}">
<style>${style}</style>${styles}
</head>
<body>
<noscript>Holmgang needs JavaScript.</noscript>
<div id="app"></div>
${slot ? `<script id="${slot}" type="text/plain">${blank}</script>` : ""}
<script>${script}</script>${scripts}
<!-- This page includes these libraries.

${licencesOf(outputs).join("\n")}-->
</body>
</html>
`;
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const commands = {
  /** The page gets the views in `folders`, each a `NAME/web`. Without any, it has blanks that src/server/page.cpp fills. */
  async app(output, ...folders) {
    const app = await bundle({ entryPoints: ["src/main.tsx", "src/styles/index.css"] });
    const views = await Promise.all(folders.map(bundleView));
    const each = (blank, text) => (folders.length > 0 ? views.map(text).join("") : blank);
    const gameOf = (index) => basename(resolve(folders[index], ".."));
    write(
      output,
      page(app, {
        slot: "stream",
        policy: [
          `script-src ${hashOf(app.script)}${each("@SCRIPT_HASHES@", ({ script }) => ` ${hashOf(script)}`)}`,
          `style-src ${hashOf(app.style)}${each("@STYLE_HASHES@", ({ style }) => ` ${hashOf(style)}`)}`,
          "connect-src 'self'",
        ],
        styles: each("@STYLES@", ({ style }) => `<style>${style}</style>`),
        scripts: each(
          "@SCRIPTS@",
          ({ script }, index) => `<script data-game="${gameOf(index)}">${script}</script>`,
        ),
      }),
    );
  },

  async report(output) {
    const report = await bundle({ entryPoints: ["src/reports/main.tsx", "src/reports/report.css"] });
    // Observable Plot puts a style element in each chart.
    const policy = [`script-src ${hashOf(report.script)}@SCRIPT_HASHES@`, "style-src 'unsafe-inline'"];
    write(output, page(report, { slot: "report", policy }));
  },

  /** The page loads the editor's script from beside itself, when it is needed. */
  async league(output, editorOutput) {
    const league = await bundle({
      entryPoints: ["src/league/main.tsx", "src/league/league.css"],
      external: ["./editor.js"],
    });
    // CodeMirror adds style elements.
    const policy = [
      `script-src ${hashOf(league.script)} 'self'`,
      "style-src 'unsafe-inline'",
      "connect-src 'self'",
    ];
    write(output, page(league, { policy }));
    const { script, outputs } = await bundle({ entryPoints: ["src/league/editor.ts"], format: "esm" });
    write(
      editorOutput,
      `${script}/* This script includes these libraries.\n\n${licencesOf(outputs).join("\n")}*/\n`,
    );
  },

  async view(output, folder) {
    const { script, style } = await bundleView(folder);
    for (const [name, text] of Object.entries({ "view.js": script, "view.css": style })) {
      write(join(output, name), text);
      write(join(output, `${name}.hash`), hashOf(text));
    }
  },
};

const [command, ...paths] = process.argv.slice(2);
if (!Object.hasOwn(commands, command) || paths.length < commands[command].length)
  fail(
    "usage: node build.mjs app OUT.html [VIEW...] | report OUT.html | league OUT.html EDITOR.js | view OUT VIEW",
  );
await commands[command](...paths);
