// Bundled by stdio-judge for Node 12 or later. Checksum e3220028.
var require = require || process.getBuiltinModule; // Also runs as an ES module.
// validator.js
var n = Number(require("fs").readFileSync(0, "utf8"));
process.exit(Number.isInteger(n) ? 0 : 1);
