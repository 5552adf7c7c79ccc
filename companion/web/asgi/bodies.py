"""Requests' bodies, which may come slowly, in part or without end."""

import asyncio

from companion.web.asgi import Message, Receive

STALL_SECONDS = 30


def impatient(receive: Receive) -> Receive:
    """Raises OSError if the body stops short, so that a part is never taken for the whole."""

    async def next_part() -> Message:
        async with asyncio.timeout(STALL_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        return message

    return next_part


async def whole_body(receive: Receive, most: int) -> bytes | None:
    """None as soon as it is longer than `most`."""
    body = bytearray()
    while len(body) <= most:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body") and len(body) <= most:
            return bytes(body)
    return None


def replaying(body: bytes) -> Receive:
    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return receive
