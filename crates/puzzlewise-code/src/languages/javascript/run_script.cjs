// Usage: run_script.cjs FILE ORIGINAL. Runs FILE as a plain script that stands where ORIGINAL does,
// whatever a package.json near it says.

const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

/** `edit` may change the source. With `isMain`, `require.main === module` in the script. */
function runScript(edit, isMain) {
  const [file, original] = process.argv.splice(1).slice(1).map((name) => path.resolve(name));
  process.argv.push(original);
  const script = new Module(isMain ? "." : original);
  script.filename = original;
  script.path = path.dirname(original);
  script.paths = Module._nodeModulePaths(script.path);
  if (isMain) process.mainModule = script;
  const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF?(#!.*)?/, "");
  script._compile(edit(source), original);
}

if (require.main === module) runScript((source) => source, true);
module.exports = runScript;
