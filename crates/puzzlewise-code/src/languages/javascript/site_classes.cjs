// The queues that LeetCode has without a `require`: the methods of @datastructures-js, version 6.

class Deque {
  #items = new Map();
  #first = 0;

  constructor(items = []) {
    for (const item of items) this.pushBack(item);
  }

  static fromArray(items) {
    return new this(items);
  }

  size = () => this.#items.size;
  isEmpty = () => this.size() === 0;
  front = () => this.#items.get(this.#first) ?? null;
  back = () => this.#items.get(this.#first + this.size() - 1) ?? null;
  toArray = () => Array.from({ length: this.size() }, (_, index) => this.#items.get(this.#first + index));
  clone = () => new this.constructor(this.toArray());
  clear = () => this.#items.clear();

  pushFront(item) {
    this.#items.set(--this.#first, item);
    return this;
  }

  pushBack(item) {
    this.#items.set(this.#first + this.size(), item);
    return this;
  }

  popFront() {
    const item = this.front();
    this.#items.delete(this.#first++);
    return item;
  }

  popBack() {
    const item = this.back();
    this.#items.delete(this.#first + this.size() - 1);
    return item;
  }
}

class Queue extends Deque {
  enqueue = this.pushBack;
  push = this.pushBack;
  dequeue = this.popFront;
  pop = this.popFront;
}

/** A binary heap. */
class PriorityQueue {
  #items = [];
  #compare;

  constructor(compare, items = []) {
    this.#compare = compare.compare ?? compare;
    for (const item of items) this.enqueue(item);
  }

  static fromArray(items, order) {
    return new this(order, items);
  }

  size = () => this.#items.length;
  isEmpty = () => this.size() === 0;
  front = () => this.#items[0] ?? null;
  back = () => this.toArray().at(-1) ?? null;
  toArray = () => [...this.#items].sort(this.#compare);
  contains = (test) => this.#items.some(test);
  push = this.enqueue;
  pop = this.dequeue;

  clear() {
    this.#items = [];
  }

  remove(test) {
    const all = this.toArray();
    this.#items = all.filter((item) => !test(item));
    return all.filter(test);
  }

  enqueue(item) {
    const items = this.#items;
    let place = items.length;
    for (; place > 0 && this.#compare(items[(place - 1) >> 1], item) > 0; place = (place - 1) >> 1) {
      items[place] = items[(place - 1) >> 1];
    }
    items[place] = item;
    return this;
  }

  dequeue() {
    const [items, first, last] = [this.#items, this.front(), this.#items.pop()];
    let place = 0;
    for (let child = 1; child < items.length; place = child, child = 2 * child + 1) {
      if (child + 1 < items.length && this.#compare(items[child], items[child + 1]) > 0) child++;
      if (!(this.#compare(last, items[child]) > 0)) break;
      items[place] = items[child];
    }
    if (place < items.length) items[place] = last;
    return first;
  }

  *[Symbol.iterator]() {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

/** `sign` is 1 if the least priority comes first. */
const byPriority = (sign) =>
  class extends PriorityQueue {
    constructor(options, items) {
      const priority = typeof options === "function" ? options : (item) => item;
      super(options?.compare ?? ((a, b) => sign * ((priority(a) > priority(b)) - (priority(a) < priority(b)))), items);
    }
  };

module.exports = { Deque, Queue, PriorityQueue, MinPriorityQueue: byPriority(1), MaxPriorityQueue: byPriority(-1) };
