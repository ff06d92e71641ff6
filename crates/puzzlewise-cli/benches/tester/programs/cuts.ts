import { readFileSync } from "fs";

const [a, b]: bigint[] = readFileSync(0, "utf8").trim().split(" ").map(BigInt);
console.log(String((a - 1n) * (b - 1n)));
