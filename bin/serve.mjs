// A static file server on the loopback address.
import { createServer } from "node:http";
import sirv from "sirv";

/** Resolves once it is listening. Port 0 takes any that is free. */
export function serve(folder, port) {
  const setHeaders = (response) => {
    // So that a page on another origin can embed the element from here.
    response.setHeader("Access-Control-Allow-Origin", "*");
  };
  const sendFile = sirv(folder, { dev: true, etag: true, setHeaders });
  const server = createServer((request, response) => {
    // A server may answer any range with the whole file. sirv throws on a range that ends before it starts.
    delete request.headers.range;
    sendFile(request, response);
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject);
    server.listen(port, "127.0.0.1", () => resolve({ server, url: `http://127.0.0.1:${server.address().port}/` }));
  });
}
