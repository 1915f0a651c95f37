// Writes the app as one page: node build.mjs OUT.html
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const folder = dirname(fileURLToPath(import.meta.url));
const read = (path) => readFileSync(join(folder, path), "utf8");
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

async function bundle(entry) {
  const { outputFiles } = await build({
    absWorkingDir: folder,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    legalComments: "none",
    target: ["es2022", "chrome111", "firefox114", "safari16.4"],
  });
  return outputFiles[0].text;
}

const output = process.argv[2];
if (!output) {
  console.error("usage: node build.mjs OUT.html");
  process.exit(2);
}

const [script, style] = await Promise.all([bundle("src/main.tsx"), bundle("src/styles/index.css")]);
const licences = ["three", "preact"].map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`);
const policy = [
  "default-src 'none'",
  `script-src ${hashOf(script)}`,
  `style-src ${hashOf(style)}`,
  "img-src data:",
  "connect-src 'self'",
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
<style>${style}</style>
</head>
<body>
<noscript>Holmgang needs JavaScript.</noscript>
<div id="app"></div>
<script id="stream" type="text/plain">@STREAM@</script>
<script>${script}</script>
<!-- This page includes these libraries.

${licences.join("\n")}-->
</body>
</html>
`;

if (page.split("@STREAM@").length !== 2) throw new Error("the page must hold the stream's place just once");
if (/<!--|<\/script/i.test(script)) throw new Error("the script holds text that would end its element");
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, page);
