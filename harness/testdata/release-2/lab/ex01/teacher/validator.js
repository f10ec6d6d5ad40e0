const n = Number(require("fs").readFileSync(0, "utf8"));
process.exit(Number.isInteger(n) ? 0 : 1);
