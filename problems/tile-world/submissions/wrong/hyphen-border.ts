import { solve } from "../template.ts";

solve({ drawing: (text) => text.replace(/—/g, "-") });
