// A server that only this machine's programs and browser extensions can post to.

import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf, UserError } from "./errors.ts";
import { MB } from "./files.ts";

export interface Receiver {
  /** Handles a request's body. Throwing refuses the request. */
  onJson(json: unknown): void;
  onRefusal(reason: string): void;
}

interface Rejection {
  status: number;
  reason: string;
}

const MAX_REQUEST_MB = 16;
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const EXTENSION = /^(chrome|moz|safari-web)-extension:\/\//;
/** Windows gives EACCES for a port that it has reserved. */
const TAKEN = ["EADDRINUSE", "EACCES"];
const NO_IPV6 = ["EADDRNOTAVAIL", "EAFNOSUPPORT"];

/** Listens on the first of these ports that is free, and returns it. */
export async function receiveJson(ports: number[], receiver: Receiver): Promise<number> {
  const listener: RequestListener = async (request, response) => {
    const refusal = checkHeaders(request) ?? (await receive(request, receiver));
    if (refusal) receiver.onRefusal(refusal.reason);
    // The reason stays in the terminal, since it may name this machine's files.
    response.writeHead(refusal?.status ?? 200, { connection: "close" }).end();
  };
  for (const port of ports) {
    const bound = await bindBoth(port, listener);
    if (bound !== undefined) return bound;
  }
  throw new UserError(`no free port among ${ports.join(", ")}; close the program that has it, or choose with --port`);
}

/** A browser may take `localhost` for either address, so a port is free only if it is free on both. */
async function bindBoth(wanted: number, listener: RequestListener): Promise<number | undefined> {
  const servers: Server[] = [];
  let port = wanted;
  for (const host of ["127.0.0.1", "::1"]) {
    const server = createServer(listener).listen(port, host);
    try {
      await once(server, "listening");
    } catch (error) {
      const { code = "" } = error as NodeJS.ErrnoException;
      if (servers.length > 0 && NO_IPV6.includes(code)) break;
      for (const each of servers) each.close();
      if (TAKEN.includes(code)) return undefined;
      throw error;
    }
    servers.push(server);
    port = (server.address() as AddressInfo).port;
  }
  return port;
}

/**
 * Refuses whatever a web page could send. A page's POST carries the page's Origin. A page that points its own domain at
 * this machine has that domain as Host. And a page can send JSON only after a preflight request, which is refused.
 */
function checkHeaders({ method, headers }: IncomingMessage): Rejection | undefined {
  const { origin, host = "", "content-type": type = "", "content-length": length } = headers;
  if (origin !== undefined && !EXTENSION.test(origin))
    return { status: 403, reason: `it came from the page ${origin}` };
  if (!LOCAL_HOST.test(host)) return { status: 403, reason: `it was addressed to ${host}` };
  if (method !== "POST") return { status: 405, reason: `it is a ${method}, not a POST` };
  if (!/^application\/json\s*(;|$)/i.test(type)) return { status: 415, reason: "it is not marked as JSON" };
  return checkSize(Number(length));
}

function checkSize(bytes: number): Rejection | undefined {
  return bytes > MAX_REQUEST_MB * MB ? { status: 413, reason: `it is over ${MAX_REQUEST_MB} MB` } : undefined;
}

async function receive(request: IncomingMessage, { onJson }: Receiver): Promise<Rejection | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      const refusal = checkSize(bytes);
      if (refusal) return refusal;
      chunks.push(chunk);
    }
    onJson(JSON.parse(Buffer.concat(chunks).toString()));
    return undefined;
  } catch (error) {
    return { status: 400, reason: messageOf(error) };
  }
}
