"""The usual Streamlit page, to measure against: a button, a rerun, and `st.plotly_chart`.

Each demo's run is computed once and cached, so a step costs only the rerun and one figure.
Demos with no figure of their own here are set against the perceptron's, which is among the cheapest.
"""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from drawing.plane import Plane
from drawing.trees.layout import tidy
from scenarios.hmm import HmmScenario
from scenarios.id3 import Id3Scenario, TreeRun
from scenarios.perceptron import PerceptronScenario
from scenarios.wumpus import WumpusScenario
from scenarios.wumpus.runs import SumRun


@st.cache_data
def traces_by_step(demo: str) -> list[list[dict[str, Any]]]:
    if demo == "id3":
        grown = Id3Scenario().solve()
        assert isinstance(grown, TreeRun)
        nodes = grown.tree.nodes
        x = list(map(tidy(nodes, lambda node: node.children, lambda node: 60).get, nodes))
        y, text = [-len(node.path) for node in nodes], [str(node.counts) for node in nodes]
        return [[{"x": x[:n], "y": y[:n], "text": text[:n], "mode": "markers+text"}] for n in range(1, len(x) + 1)]
    if demo == "wumpus":
        lines = range(1, 5)
        boards = [
            [[int((x, y) in model.pits) for x in lines] for y in lines]
            for model in SumRun.of(*WumpusScenario().question()).models
        ]
        return [[{"type": "heatmap", "z": board}] for board in boards]
    if demo == "hmm":
        beliefs = np.exp(HmmScenario().solve().filtering.log_filtered)
        return [[{"y": belief} for belief in beliefs[:n].T] for n in range(1, len(beliefs) + 1)]
    run = PerceptronScenario().solve()
    plane = Plane(run.points, None)
    points = {"x": plane.xy[:, 0], "y": plane.xy[:, 1], "mode": "markers"}
    return [[points, *plane.sides(W).values()] for W in run.weights()[1:]]


steps = traces_by_step(st.query_params["demo"])
st.session_state["step"] = st.session_state.get("step", 0) + st.button("Next")
step = st.session_state["step"]
st.plotly_chart(go.Figure(steps[step % len(steps)], {"title": f"Step {step}"}), key="figure")
