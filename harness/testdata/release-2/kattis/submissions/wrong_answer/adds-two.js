// Bundled by stdio-judge for Node 12 or later. Checksum 33222530.
var require = require || process.getBuiltinModule; // Also runs as an ES module.
// adds-two.js
var n = Number(require("fs").readFileSync(0, "utf8"));
console.log(n + 2);
