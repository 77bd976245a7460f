"""A module of core, as it really is, marked up for reading."""

import inspect
import io
import keyword
import tokenize
from functools import cache
from itertools import accumulate
from types import ModuleType

from drawing.markup import Element, Node, tag


@cache
def listing_of(module: ModuleType) -> Element:
    source = inspect.getsource(module)
    line_starts = [0, 0, *accumulate(map(len, io.StringIO(source)))]
    pieces: list[Node] = []
    done = 0
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        prose = token.type in (tokenize.COMMENT, tokenize.STRING)
        if prose or keyword.iskeyword(token.string):
            start = line_starts[token.start[0]] + token.start[1]
            pieces += [source[done:start], tag("span.term.c2" if prose else "span.term.c0", token.string)]
            done = start + len(token.string)
    return tag("section", tag("h2", module.__name__.replace(".", "/") + ".py"), tag("pre", *pieces, source[done:]))
