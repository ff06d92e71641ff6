// Code for a judge reads /dev/stdin, which Windows lacks.

const fs = require("node:fs");

const { readFileSync, createReadStream } = fs;
fs.readFileSync = (file, options) => readFileSync(file === "/dev/stdin" ? 0 : file, options);
fs.createReadStream = (file, options) =>
  file === "/dev/stdin" ? process.stdin : createReadStream(file, options);
require("node:module").syncBuiltinESMExports();
