// node jobs.js JOB ROUNDS [slow]
const fs = require("fs");
const [job, rounds, side] = process.argv.slice(2);
const slow = side === "slow";
let state = 1;
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 8;

// Each job sets up, and returns one round.
const jobs = {
  members() {
    const list = Array.from({ length: 3000 }, random), set = new Set(list);
    return () => list.filter((id) => (slow ? list.includes(id + 1) : set.has(id + 1))).length;
  },
  spread: () => () => {
    let all = [];
    for (let i = 0; i < 3000; i++) slow ? (all = all.concat([i])) : all.push(i);
    return all.length;
  },
  threshold() {
    const values = Uint8Array.from({ length: 100000 }, random), kept = new Uint8Array(values.length);
    if (!slow) values.sort();
    return () => {
      let count = 0;
      for (let i = 0; i < values.length; i++) if (values[i] > 127) kept[count++] = values[i];
      return count;
    };
  },
  columns() {
    const side = 1600, cells = new Float64Array(side * side);
    const [outer, inner] = slow ? [1, side] : [side, 1];
    return () => {
      for (let i = 0; i < side; i++) for (let k = 0; k < side; k++) cells[i * outer + k * inner] += 1;
    };
  },
  log: () => () => {
    const lines = Array.from({ length: 2000 }, (_, i) => (i % 3 ? "served\n" : "refused\n"));
    for (const piece of slow ? lines : [lines.join("")]) fs.writeSync(1, piece);
  },
  hash() {
    const bytes = Uint8Array.from({ length: 4096 }, random), counts = new Int32Array(256);
    return () => {
      for (let pass = 0; pass < 100; pass++)
        for (let i = 0; i < bytes.length; i++) counts[i & 255] ^= (bytes[i] << 3) + pass;
    };
  },
};

const round = jobs[job]();
for (let i = 0; i < rounds; i++) round();
