"""The Bayesian Interchange Format, read and written."""

import json
import re
from collections.abc import Iterator, Sequence
from math import prod

from core.refusal import Refusal
from scenarios.base import find_name
from scenarios.bayes.network import (
    MAX_NODES,
    MAX_PARENTS,
    NetworkScenario,
    Node,
    conditions,
    require_small,
    row_name,
    shape_of,
)
from scenarios.files import as_text, require_size
from scenarios.words import count, quote

MAX_BIF_BYTES = 10_000_000
MAX_TOKENS = 2_000_000
WORD = r'(?:[^\s{}()\[\],;|"/]|/(?![/*]))++'
TOKEN = re.compile(rf'//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|{WORD}|\S', re.DOTALL)
OPENS_A_VARIABLE = re.compile(r"^[\s\ufeff]{0,40}(network|variable)\s[^{,;]{0,220}\{", re.MULTILINE | re.IGNORECASE)


def is_bif(content: bytes) -> bool:
    return bool(OPENS_A_VARIABLE.search(as_text(content[:20_000])))


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.stream: Iterator[re.Match[str]] = (t for t in TOKEN.finditer(text) if not t[0].startswith(("//", "/*")))
        self.current, self.taken = next(self.stream, None), 0

    @property
    def next(self) -> str:
        return self.current[0].lower() if self.current else ""

    def fault(self, what: str) -> Refusal:
        if not self.current:
            return Refusal(f"The BIF file ends too soon: {what}. Check that it is whole.")
        line = self.text.count("\n", 0, self.current.start()) + 1
        return Refusal(f"Near line {line:,} of the BIF file, {what}. Correct it there.")

    def expect(self, *words: str) -> str:
        found = self.next
        if found not in words:
            raise self.fault(
                f"{' or '.join(map(quote, words))} should come next" + f", not {quote(found)}" * bool(found)
            )
        self.current = next(self.stream, None)
        return found

    def until(self, *ends: str) -> list[str]:
        """The tokens before the next of these, which is left to be taken."""
        found = []
        while self.next not in ends:
            self.taken += 1
            if not self.current or self.taken > MAX_TOKENS:
                raise self.fault(f"{quote(ends[0])} is missing" if not self.current else "it has become too long")
            found.append(self.current[0])
            self.current = next(self.stream, None)
        return found

    def items(self, *ends: str) -> list[str]:
        """A list, between commas or else between spaces."""
        found = self.until(*ends, "{", "}", ";")
        if "," not in found:
            return list(map(unquoted, found))
        items: list[list[str]] = [[]]
        for token in found:
            if token == ",":
                items.append([])
            else:
                items[-1].append(unquoted(token))
        return [" ".join(item) for item in items if item]

    def numbers(self) -> list[float]:
        words = [word for word in self.until(";", "}", "(") if word != ","]
        try:
            numbers = list(map(float, words))
        except ValueError as error:
            raise self.fault(f"{quote(str(error).split(': ', 1)[1][1:-1])} is not a number") from None
        if not all(0 <= p <= 1 for p in numbers):
            raise self.fault("a probability is not between 0 and 1")
        self.expect(";")
        return numbers

    def skip_properties(self) -> None:
        while self.next == "property":
            self.until(";")
            self.expect(";")


def unquoted(token: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", token[1:].removesuffix('"')) if token.startswith('"') else token


Entries = dict[tuple[str, ...] | str, list[float]]  # by the parents' states, or by "table" or "default"


def read_bif(content: bytes) -> list[Node]:
    require_size(len(content), MAX_BIF_BYTES, "BIF file")
    tokens, nodes, tables = Tokens(as_text(content)), dict[str, Node](), dict[str, tuple[list[str], Entries]]()
    while tokens.current:
        kind = tokens.expect("network", "variable", "probability")
        name, parents = heading(tokens, kind)
        if kind != "network" and name in (nodes if kind == "variable" else tables):
            raise tokens.fault(f"{quote(name)} has a second “{kind}” block")
        tokens.expect("{")
        tokens.skip_properties()
        if kind == "variable":
            nodes[name] = Node.checked({"name": name, "states": states(tokens, name)})
        elif kind == "probability":
            tables[name] = parents, entries(tokens, name)
        tokens.expect("}")
        if max(len(nodes), len(tables)) > MAX_NODES or len(parents) > MAX_PARENTS:
            raise Refusal(f"A network may have {MAX_NODES} nodes, each with {MAX_PARENTS} parents. Use a smaller one.")
    if not nodes:
        raise Refusal("The file declares no variable. Use a network in BIF, which starts with “network”.")

    def declared(name: str) -> str:
        return list(nodes)[find_name(name, list(nodes), "variable")]

    given = {declared(name): ([declared(p) for p in parents], rows) for name, (parents, rows) in tables.items()}
    for name in nodes:
        if name not in given:
            raise Refusal(f"The variable {quote(name)} has no “probability” block. Add one.")
        nodes[name] = nodes[name].but(parents=given[name][0])
    require_small(sum(prod(shape_of(node, nodes)) for node in nodes.values()))
    return [node.but(rows=rows_in_order(node, nodes, given[name][1])) for name, node in nodes.items()]


def heading(tokens: Tokens, kind: str) -> tuple[str, list[str]]:
    if kind != "probability":
        return " ".join(tokens.items()), []
    tokens.expect("(")
    names = tokens.items("|", ")")
    if tokens.expect("|", ")") == "|":
        names = [" ".join(names), *tokens.items(")")]
        tokens.expect(")")
    if not names:
        raise tokens.fault("a “probability” block names no variable")
    return names[0], names[1:]


def states(tokens: Tokens, name: str) -> list[str]:
    for word in ("type", "discrete", "["):
        tokens.expect(word)
    size = "".join(tokens.items("]"))
    tokens.expect("]")
    tokens.expect("{")
    found = tokens.items()
    if size != str(len(found)):
        raise tokens.fault(f"{quote(name)} is said to have {quote(size)} states, but lists {len(found)}")
    tokens.expect("}")
    if tokens.next == ";":
        tokens.expect(";")
    tokens.skip_properties()
    return found


def entries(tokens: Tokens, name: str) -> Entries:
    found: Entries = {}
    while tokens.next != "}":
        key: tuple[str, ...] | str = tokens.expect("(", "table", "default")
        if key == "(":
            key = tuple(tokens.items(")"))
            tokens.expect(")")
        if key in found:
            raise tokens.fault(f"a row of {quote(name)} is given twice")
        found[key] = tokens.numbers()
        tokens.skip_properties()
    return found


def rows_in_order(node: Node, nodes: dict[str, Node], found: Entries) -> list[list[float]]:
    """Rows are matched by their labels, since files list them in any order."""
    wanted, width = list(conditions(node, nodes)), len(node.states)
    rows = dict.fromkeys(wanted, found.get("default"))
    if whole := found.get("table"):
        if len(whole) != width * len(wanted):
            raise Refusal(f"The table of {quote(node.name)} has {len(whole):,} numbers. Give {width * len(wanted):,}.")
        # In a whole table it is the variable's own state that changes slowest.
        rows = {condition: whole[place :: len(wanted)] for place, condition in enumerate(wanted)}
    for label, row in found.items():
        if isinstance(label, tuple):
            rows[condition_for(label, node, nodes)] = row
    for condition, given in rows.items():
        if given is None or len(given) != width:
            fault = "is missing" if given is None else f"has {count(len(given), 'number')}"
            raise Refusal(f"{row_name(node, condition)} {fault}. Give it {count(width, 'number')}.")
    return [row for row in rows.values() if row]


def condition_for(label: Sequence[str], node: Node, nodes: dict[str, Node]) -> tuple[str, ...]:
    label = [" ".join(label)] if len(node.parents) == 1 else label
    if len(label) != len(node.parents):
        raise Refusal(f"The row {quote(', '.join(label))} of {quote(node.name)} must name one state for each parent.")
    options = (nodes[parent].states for parent in node.parents)
    return tuple(
        own[find_name(state, own, f"state of {quote(parent)} called")]
        for state, parent, own in zip(label, node.parents, options, strict=True)
    )


def written(*names: str) -> str:
    plain = (
        name if re.fullmatch(WORD, name) else json.dumps(" ".join(name.split()), ensure_ascii=False) for name in names
    )
    return ", ".join(plain)


def write_bif(scenario: NetworkScenario) -> str:
    nodes, lines = scenario.nodes, ["network unknown {", "}"]
    for node in scenario.network:
        kind = f"  type discrete [ {len(node.states)} ] {{ {written(*node.states)} }};"
        lines += [f"variable {written(node.name)} {{", kind, "}"]
    for node in scenario.network:
        lines.append(f"probability ( {written(node.name)}{f' | {written(*node.parents)}' * bool(node.parents)} ) {{")
        for condition, row in zip(conditions(node, nodes), scenario.rows_of(node), strict=True):
            lines.append(f"  {f'({written(*condition)})' if condition else 'table'} {', '.join(map(repr, row))};")
        lines.append("}")
    return "\n".join(lines) + "\n"
