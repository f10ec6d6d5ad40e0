const fs = require("fs");
const sent = fs.readFileSync(process.argv[2], "utf8");
fs.writeSync(1, sent);
process.exit(fs.readFileSync(0, "utf8") === sent ? 0 : 1);
