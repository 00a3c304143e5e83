"""The `ridge-walkthrough` command: run the app, or build the static site."""

import argparse
import sys
from pathlib import Path

from ridge_walkthrough.lab import opening
from ridge_walkthrough.lab.table import Table
from ridge_walkthrough.lab.tables.limits import TableError


def main() -> None:
    if sys.argv[1:2] == ["build"]:
        build(sys.argv[2:])
    else:
        serve(sys.argv[1:])


def serve(arguments: list[str]) -> None:
    parser = parser_for("", "Open the Ridge Walkthrough in a browser. `build DIR` writes it as a static site instead.")
    parser.epilog = "Any other option goes to `streamlit run`, for example --server.port 8600."
    parser.add_argument("--classroom", action="store_true", help="open the app to the local network")
    options, flags = parser.parse_known_args(arguments)
    tables = published(parser, options, "everyone who can open the app")
    from ridge_walkthrough.hosts.streamlit import launcher

    launcher.launch(flags, options.classroom, tables)


def build(arguments: list[str]) -> None:
    parser = parser_for(" build", "Write the Ridge Walkthrough as a folder that any file host can serve.")
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier build")
    parser.add_argument("--url", default="", help="where it will be served, which most link previews need")
    options = parser.parse_args(arguments)
    if options.url and not options.url.startswith(("http://", "https://")):
        parser.error("--url must start with https:// or http://")
    tables = published(parser, options, "everyone who can open the site")
    from ridge_walkthrough.hosts.static import folder, site

    try:
        folder.check(options.folder)
        files = site.files(tables, options.url)
        folder.write(options.folder, files)
    except (folder.BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")
    print(f"Wrote {len(files)} files to {options.folder}. To look at it:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')


def parser_for(command: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"ridge-walkthrough{command}", description=description, allow_abbrev=False)
    parser.add_argument("--table", type=Path, metavar="FILE", help="publish a table of your own in the lab")
    parser.add_argument("--target", metavar="NAME", help="the column of that table to predict")
    return parser


def published(parser: argparse.ArgumentParser, options: argparse.Namespace, readers: str) -> dict[str, Table]:
    """The lab's tables, with the instructor's first."""
    if not options.table:
        if options.target:
            parser.error("--target goes with --table")
        return opening.bundled()
    try:
        table = opening.instructors_table(options.table, options.target)
    except TableError as error:
        sys.exit(f"The table cannot be used. {error}")
    print(*table.notes, *(f"{each.why} Taken: {each.chosen}." for each in table.questions), sep="\n")
    print(f"This publishes {options.table.name}: {readers} can read every row and column of it.")
    print(f"Its link is the lab's, with ?data={table.name}", flush=True)
    return {table.name: table} | opening.bundled()


if __name__ == "__main__":
    main()
