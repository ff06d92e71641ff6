// Usage: call_function.cjs FILE ORIGINAL plain|listing. Calls a function of a user's file, for the
// request on standard input. The crate puzzlewise-code describes the request and the reply, in
// its module `call`.

const fs = require("node:fs");
const runScript = require("./run_script.cjs");

const MARK = "\x1epuzzlewise:";

const STRICT = /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use strict\1/;

// A longer chain of nodes is taken for a cycle.
const MAX_NODES = 5_000_000;

// What LeetCode has without a `require`, besides lodash.
const SITE_CLASSES = ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue", "Queue", "Deque"];

const isListing = process.argv.pop() === "listing";
const request = fs.readFileSync(0, "utf8");
const [path, shown, numbers] = JSON.parse(`${request.slice(0, request.indexOf("]") + 1)}]`);

/** Evaluates code among the script's own names. */
let evaluate;

/** The nodes of the latest tree by their values, and how long the latest list with a cycle is. */
const treeNodes = new Map();
let cycleLength;

function refuse(cause) {
  process.stdout.write(`${MARK}${MARK}U${cause}\n`);
  process.exit(0);
}

function defineSiteNames() {
  globalThis.puzzlewise_number = (index, written) => numbers[index] ?? written;
  globalThis.ListNode = function ListNode(val = 0, next = null) {
    Object.assign(this, { val, next });
  };
  globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
    Object.assign(this, { val, left, right });
  };
  const lodash = () => {
    try {
      return evaluate("require")("lodash");
    } catch {
      return refuse("it needs the package lodash, which is not installed");
    }
  };
  for (const name of ["_", ...SITE_CLASSES]) {
    const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
    const get = () => set(name === "_" ? lodash() : require("./site_classes.cjs")[name])[name];
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
}

/** Runs the script. A listing runs only until its own example, which could leave state behind. */
function load() {
  const example = new Error("the listing's own example");
  let real;
  let isLoading = true;
  globalThis.puzzlewise_enter = (inScope, isDeclared) => {
    evaluate = inScope;
    if (!isListing || !isDeclared) return undefined;
    real = evaluate(path);
    return (...values) => {
      if (isLoading) throw example;
      return real(...values);
    };
  };
  // Only a declared function exists before the first line runs.
  const probe = `(() => { try { return typeof ${path} === "function"; } catch { return false; } })()`;
  const guard = `{ const guard = puzzlewise_enter((code) => eval(code), ${probe}); if (guard) ${path} = guard; }`;
  const isFunction = path !== "" && !path.includes(".");
  try {
    const prefix = isFunction ? guard : "puzzlewise_enter((code) => eval(code));";
    // The directive counts only before all other code.
    runScript((source) => (STRICT.test(source) ? '"use strict";' : "") + prefix + source, path === "");
  } catch (error) {
    if (error !== example) throw error;
  }
  isLoading = false;
}

function build(value) {
  if (Array.isArray(value)) return value.map(build);
  if (value === null || typeof value !== "object") return value;
  const [[tag, items]] = Object.entries(value);
  if (tag === "bigint") return BigInt(items);
  if (tag === "tuple") return build(items);
  if (tag === "set") return new Set(build(items));
  if (tag === "node") return treeNodes.get(items);
  const entry = tag === "linked" && `${items.at(-1)}`.startsWith("@") ? Number(items.pop().slice(1)) : null;
  const Node = evaluate(tag === "linked" ? "ListNode" : "TreeNode");
  const nodes = items.map((item) => (item === null ? null : new Node(item)));
  let next = 1;
  for (const node of nodes.filter(Boolean)) {
    for (const link of tag === "linked" ? ["next"] : ["left", "right"]) node[link] = nodes[next++] ?? null;
  }
  if (tag === "tree") for (const node of nodes.filter(Boolean).reverse()) treeNodes.set(node.val, node);
  cycleLength = entry === null ? undefined : nodes.length;
  if (entry !== null) nodes.at(-1).next = nodes[entry];
  return nodes[0] ?? null;
}

/** A linked list in order, or a tree level by level. */
function nodeValues(first) {
  const [nodes, links] = [[first], "next" in first ? ["next"] : ["left", "right"]];
  for (const node of nodes) {
    if (nodes.length === cycleLength) break;
    if (node) nodes.push(...links.map((link) => node[link]));
    if (nodes.length > MAX_NODES) throw new Error("the nodes of the result form a cycle");
  }
  while (!nodes.at(-1)) nodes.pop();
  return nodes.map((node) => node?.val ?? null);
}

function asJson(value) {
  const ascending = (a, b) => (a > b) - (a < b);
  if (value === null || value === undefined) return "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object") return String(value);
  if ("val" in value) return asJson(nodeValues(value));
  if (value instanceof Set) return asJson([...value].sort(ascending));
  if (value instanceof Map) return asJson([...value].sort(([a], [b]) => ascending(a, b)));
  if (Symbol.iterator in value) return `[${Array.from(value, asJson).join(",")}]`;
  if (Object.getPrototypeOf(value) === Object.prototype) return asJson(new Map(Object.entries(value)));
  return refuse(`a result of the type \`${value.constructor?.name}\` is not supported`);
}

function find() {
  const [owner, name] = path.split(".");
  if (name === undefined) {
    const found = evaluate(`typeof ${owner} === "function" ? ${owner} : module.exports.${owner}`);
    return found ?? refuse(`the file has no function \`${owner}\``);
  }
  const Class = evaluate(owner);
  const self = Class[name] instanceof Function ? Class : new Class();
  return self[name].bind(self);
}

/** Makes an object, and gives the results of its operations. */
function operate(Class, [given, ...calls]) {
  const [instance, results] = [new Class(...given), ["void"]];
  for (const [name, what, ...values] of calls) {
    try {
      const result = instance[name](...values);
      results.push(what === "void" ? what : asJson(what === "truth" ? Boolean(result) : result));
    } catch (error) {
      if (shown !== "tries" || /call stack/.test(error?.message)) throw error;
      fs.writeSync(2, `${name}: ${error}\n`);
      results.push("raised");
    }
  }
  return `[${results.join(",")}]`;
}

defineSiteNames();
if (path === "") process.stdout.write(MARK);
load();
for (const given of path === "" ? [] : JSON.parse(request).slice(3)) {
  const [call, values] = [find(), build(given)];
  process.stdout.write(MARK);
  const started = Date.now();
  const isClass = typeof shown === "string";
  const result = isClass ? operate(call, values) : call(...values);
  fs.writeSync(2, `${MARK}${Date.now() - started}\n`);
  const reply = isClass ? result : asJson(shown === false ? result : shown === true ? values[0] : [result, values[shown]]);
  process.stdout.write(`${MARK}V${reply}\n`);
}
