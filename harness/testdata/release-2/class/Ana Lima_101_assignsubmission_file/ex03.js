process.stdin.once("data", (line) => process.stdout.write(line, () => process.exit()));
