const [output, answer] = process.argv.slice(3).map((file) => Number(require("fs").readFileSync(file, "utf8")));
process.exit(output === answer ? 0 : 1);
