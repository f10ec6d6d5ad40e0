import { solve } from "../template.ts";

solve({ key: (text) => text.toLowerCase().replace(/\P{L}/gu, "") });
