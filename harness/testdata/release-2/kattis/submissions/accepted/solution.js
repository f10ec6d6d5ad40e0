// Bundled by stdio-judge for Node 12 or later. Checksum 2c49e9ba.
var require = require || process.getBuiltinModule; // Also runs as an ES module.
// solution.js
var n = Number(require("fs").readFileSync(0, "utf8"));
console.log(2 * n);
