// Bundled by stdio-judge for Node 12 or later. Checksum d371a2ba.
var require = require || process.getBuiltinModule; // Also runs as an ES module.
// talk.js
var fs = require("fs");
var sent = fs.readFileSync(process.argv[2], "utf8");
fs.writeSync(1, sent);
process.exit(fs.readFileSync(0, "utf8") === sent ? 0 : 1);
