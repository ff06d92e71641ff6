import { readFileSync } from "fs";

const values: number[] = readFileSync(0, "utf8").trim().split(/\s+/).slice(1).map(Number);
console.log(values.reduce((total, value) => total + value, 0));
