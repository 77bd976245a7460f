"""A viewer without a browser: it speaks Streamlit's websocket protocol, as the player and the usual page do."""

import json
import random
from collections.abc import Iterator
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from benchmarks.demos import jobs_of


def controls_in(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and "data-edit" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from controls_in(item)


class UsualViewer:
    def __init__(self, socket: ClientConnection, demo: str) -> None:
        self.socket, self.demo = socket, demo
        self.elements: dict[str, Any] = {}
        self.page_hash = self.fragment_id = ""

    async def rerun(self, page: str, query: str, **widget: Any) -> None:
        """Returns when the script has run to its end."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string = page, query
        state.page_script_hash, state.fragment_id = self.page_hash, self.fragment_id
        if widget:
            state.widget_states.widgets.add(**widget)
        await self.socket.send(message.SerializeToString())
        while True:
            sent = ForwardMsg.FromString(await self.socket.recv(decode=False))
            if sent.HasField("script_finished"):
                return
            self.page_hash = sent.navigation.page_script_hash or self.page_hash
            if kind := sent.delta.new_element.WhichOneof("type"):
                self.elements[kind] = getattr(sent.delta.new_element, kind)
                self.fragment_id = sent.delta.fragment_id or self.fragment_id

    async def open(self, fragment: str = "") -> None:
        await self.rerun("", f"demo={self.demo}")
        assert "plotly_chart" in self.elements

    async def edit(self, n: int) -> None:
        await self.rerun("", f"demo={self.demo}", id=self.elements["button"].id, trigger_value=True)


class OurViewer(UsualViewer):
    reply: dict[str, Any]

    async def ask(self, **request: Any) -> None:
        request["id"] = str(random.random())
        await self.rerun(
            self.demo, "", id=self.elements["bidi_component"].id, json_value=json.dumps({"request": request})
        )
        _, answered, line, shows = self.elements["bidi_component"].bytes.split(b"\n", 3)
        self.reply = json.loads(line)
        assert (
            answered.decode() == request["id"] and shows and not self.reply["refused"] and not self.reply["unreadable"]
        )

    async def open(self, fragment: str = "") -> None:
        await self.rerun(self.demo, "")
        await self.ask(fragment=fragment)
        self.typed = jobs_of(self.demo).typed  # loaded now, since a pause later would bunch all the viewers together
        controls = controls_in([self.reply["controls"], self.reply["parts"]])
        self.edits = {control.get("aria-label"): control["data-edit"] for control in controls}

    async def edit(self, n: int) -> None:
        label, text = self.typed(n)
        await self.ask(fragment=self.reply["fragment"], opening=False, edits=[[*self.edits[label], text]])
