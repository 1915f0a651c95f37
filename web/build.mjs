// Writes the app, or the page that reports are made from, as one file: node build.mjs app|report OUT.html
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The program puts its data in place of `blank`. */
const pages = new Map([
  ["app", { script: "src/main.tsx", style: "src/styles/index.css", slot: "stream", blank: "@STREAM@" }],
  [
    "report",
    { script: "src/reports/main.tsx", style: "src/reports/report.css", slot: "report", blank: "@REPORT@" },
  ],
]);

const folder = dirname(fileURLToPath(import.meta.url));
const read = (path) => readFileSync(join(folder, path), "utf8");
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: folder,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: "none",
    target: ["es2022", "chrome111", "firefox114", "safari16.4"],
  });
  const packages = Object.entries(Object.values(metafile.outputs)[0].inputs)
    .filter(([, input]) => input.bytesInOutput > 0)
    .flatMap(([path]) => path.match(/node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  return { text: outputFiles[0].text, packages: [...new Set(packages)].sort() };
}

function licenceOf(name) {
  const file = readdirSync(join(folder, "node_modules", name)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name}\n\n${read(`node_modules/${name}/${file}`)}`;
}

const [name, output] = process.argv.slice(2);
const parts = pages.get(name);
if (!parts || !output) {
  console.error("usage: node build.mjs app|report OUT.html");
  process.exit(2);
}

const [script, style] = await Promise.all([bundle(parts.script), bundle(parts.style)]);
const policy = [
  "default-src 'none'",
  `script-src ${hashOf(script.text)}`,
  // Observable Plot puts a style element in each chart.
  ...(name === "app"
    ? [`style-src ${hashOf(style.text)}`, "connect-src 'self'"]
    : ["style-src 'unsafe-inline'"]),
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>Holmgang</title>
<link rel="icon" href="data:image/svg+xml;base64,${Buffer.from(read("src/icon.svg")).toString("base64")}">
<style>${style.text}</style>
</head>
<body>
<noscript>Holmgang needs JavaScript.</noscript>
<div id="app"></div>
<script id="${parts.slot}" type="text/plain">${parts.blank}</script>
<script>${script.text}</script>
<!-- This page includes these libraries.

${script.packages.map(licenceOf).join("\n")}-->
</body>
</html>
`;

if (page.split(parts.blank).length !== 2) throw new Error("the page must hold its data's place just once");
if (/<!--|<\/script/i.test(script.text)) throw new Error("the script holds text that would end its element");
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
