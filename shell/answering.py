"""Answering a whole class: a request that many send is worked out once, and a large one out of the others' way."""

import gc
import hashlib
import logging
import math
import multiprocessing
import os
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache

from cachetools import LRUCache, cached
from pydantic_core import to_json

from scenarios.links import holds_more_than
from shell.exchange import Reply, Request, Response, respond

OUR_FAULT = "Chalkstep failed on this, through a fault of its own. Nothing was changed; try other values."
CACHE_BYTES = 50_000_000
# Reading more than this holds Python's lock for long enough that every other viewer would feel it.
LARGE_BYTES = 2_000_000


@cache
def tune_for_many_viewers() -> None:
    # The thread that sends replies needs Python's lock several times for each, and usually waits 5 ms for a turn.
    sys.setswitchinterval(0.0005)
    # A show is many small tuples with no cycles, which the collector would otherwise scan again and again.
    gc.freeze()
    gc.set_threshold(50_000, 10, 3)


def answer(slug: str, request: Request) -> bytes:
    """The request's id on a line, then the reply. A fault of ours must not lose work, or leave the page waiting."""
    try:
        asked = to_json(request, exclude={"id"})
        reply = shared_reply(hashlib.sha256(slug.encode() + asked).digest(), slug, request, len(asked)).content
    except Exception:
        logging.getLogger(__name__).exception("Could not answer a request to %s", slug)
        refused = dict.fromkeys(range(len(request.edits) or 1), OUR_FAULT)
        reply = to_json(Reply(slug, request.fragment, refused=refused)) + b"\n"
    return request.id.encode() + b"\n" + reply


@cached(
    LRUCache(CACHE_BYTES, getsizeof=lambda sent: math.inf if sent.private else 1000 + len(sent.content)),
    key=lambda digest, *_: digest,
    condition=threading.Condition(),
)
def shared_reply(digest: bytes, slug: str, request: Request, size: int) -> Response:
    """A private reply counts as too large to keep."""
    if size <= LARGE_BYTES and not holds_more_than(request.fragment, LARGE_BYTES):
        return respond(slug, request)
    try:
        return worker().submit(respond, slug, request).result()
    except BrokenProcessPool:
        worker.cache_clear()
        raise


@cache
def worker() -> ProcessPoolExecutor:
    """One at a time, which also bounds the memory that large tables can take."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), end_with_the_server)


def end_with_the_server() -> None:
    def watch() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
