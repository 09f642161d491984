import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, beforeEach } from "vitest";

/** Call at the top of a file: an outside web service, played on loopback. Set `answer` to a function of the URL. */
export function fakeService() {
  const service = { url: "", requests: [], answer: () => [404] };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, service.url);
    service.requests.push({ url, at: performance.now() });
    const [status, body, headers] = await service.answer(url);
    response.writeHead(status, headers).end(body);
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    service.url = `http://127.0.0.1:${server.address().port}`;
  });
  beforeEach(() => void (service.requests.length = 0));
  afterAll(() => {
    server.close().closeAllConnections();
  });
  return service;
}
