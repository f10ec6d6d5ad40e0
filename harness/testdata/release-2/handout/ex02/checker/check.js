// Bundled by stdio-judge for Node 12 or later. Checksum 25e85c7b.
var require = require || process.getBuiltinModule; // Also runs as an ES module.
// check.js
var [output, answer] = process.argv.slice(3).map((file) => Number(require("fs").readFileSync(file, "utf8")));
process.exit(output === answer ? 0 : 1);
