"""Starts the app."""

from collections.abc import Mapping

from streamlit.web import cli

from ridge_walkthrough.hosts.streamlit import lab_route, network
from ridge_walkthrough.lab.table import Table
from ridge_walkthrough.paths import SITE


def launch(flags: list[str], classroom: bool, tables: Mapping[str, Table]) -> None:
    network.keep_to_this_host()
    lab_route.LAB.published = tables
    if classroom:
        flags = ["--server.address", "0.0.0.0", *flags]
        print(
            "Classroom mode: anyone on this network can open the app. Give students the Network URL below."
            if network.lan_address()
            else "Classroom mode: this computer is not on a network, so only it can open the app.",
            flush=True,
        )
    cli.main(["run", str(SITE / "app.py"), *flags], prog_name="ridge-walkthrough")
