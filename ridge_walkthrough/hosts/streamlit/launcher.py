"""The `ridge-walkthrough` command."""

import argparse

from streamlit.web import cli

from ridge_walkthrough.hosts.streamlit import network
from ridge_walkthrough.paths import SITE


def main() -> None:
    parser = argparse.ArgumentParser(
        "ridge-walkthrough",
        description="Open the Ridge Walkthrough in a browser.",
        epilog="Any other option goes to `streamlit run`, for example --server.port 8600.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--classroom", action="store_true", help="open the app to the local network and print its address"
    )
    options, flags = parser.parse_known_args()
    network.keep_to_this_host()
    if options.classroom:
        flags = ["--server.address", "0.0.0.0", *flags]
        print(
            "Classroom mode: anyone on this network can open the app. Give students the Network URL below."
            if network.lan_address()
            else "Classroom mode: this computer is not on a network, so only it can open the app.",
            flush=True,
        )
    cli.main(["run", str(SITE / "app.py"), *flags], prog_name="ridge-walkthrough")


if __name__ == "__main__":
    main()
