console.log(100 + (process.argv[2] % 50));
