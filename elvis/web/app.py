"""The routes."""

from pathlib import Path

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from elvis.lines import browser, twilio
from elvis.lines.exchange import Exchange
from elvis.lines.line import MAX_FRAME_BYTES
from elvis.web.guard import HEADERS, Guard
from elvis.web.settings import WebSettings

_STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def build_app(exchange: Exchange, guard: Guard, settings: WebSettings) -> web.Application:
    files = {
        path.name: path.read_text("utf-8") for end in _TYPES for path in _STATIC.glob(f"[!.]*{end}")
    }

    async def page(request: web.Request) -> web.Response:
        if (name := request.match_info.get("name", "index.html")) not in files:
            raise web.HTTPNotFound
        return web.Response(text=files[name], content_type=_TYPES[Path(name).suffix])

    async def call(request: web.Request) -> web.StreamResponse:
        # A page can set no other header, and a URL would leave the token in a proxy's log.
        token = request.headers.get("Sec-WebSocket-Protocol", "").rpartition(",")[2].strip()
        return await browser.take_call(request, exchange, await guard.seat(token))

    async def health(_: web.Request) -> web.Response:
        status = "stopping" if exchange.stopping else "ok" if exchange.has_room else "full"
        report = {"status": status, "calls": exchange.calls, "limit": exchange.limits.calls}
        return web.json_response(report, status=503 if exchange.stopping else 200)

    async def metrics(request: web.Request) -> web.Response:
        guard.check_operator(request)
        body = generate_latest(exchange.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application(middlewares=[guard.check_site], client_max_size=MAX_FRAME_BYTES)
    app.on_response_prepare.append(_add_headers)
    routes = {
        "/": page,
        "/static/{name}": page,
        "/call": call,
        "/health": health,
        "/metrics": metrics,
    }
    app.add_routes(web.get(path, handler) for path, handler in routes.items())
    if settings.twilio_token and settings.public_url:
        phone = twilio.Twilio(exchange, settings.twilio_token, settings.public_url)
        app.router.add_post(f"/{twilio.WEBHOOK}", phone.answer)
        app.router.add_get(f"/{twilio.STREAM}", phone.stream)
    return app


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    if not isinstance(response, web.WebSocketResponse):
        response.force_close()  # the lobby gives a connection that is no call only a short life
        response.headers["Connection"] = "close"
