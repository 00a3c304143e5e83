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
    parser.add_argument(
        "folder", type=Path, nargs="?", metavar="DIR", help="a new or empty folder, or an earlier build"
    )
    parser.add_argument("--url", default="", help="where it will be served, which most link previews need")
    parser.add_argument("--scorm", type=Path, metavar="FILE.zip", help="pack it as SCORM 1.2, for a course system")
    parser.add_argument(
        "--assignment", default="", metavar="LINK", help="have that package open and score this homework"
    )
    options = parser.parse_args(arguments)
    if not options.folder and not options.scorm:
        parser.error("give a folder, or --scorm FILE.zip")
    if options.assignment and not options.scorm:
        parser.error("--assignment goes with --scorm")
    if options.url and not options.url.startswith(("http://", "https://")):
        parser.error("--url must start with https:// or http://")
    tables = published(parser, options, "everyone who can open the site")
    from ridge_walkthrough.hosts.static.folder import BuildError

    try:
        write(options, tables)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")


def write(options: argparse.Namespace, tables: dict[str, Table]) -> None:
    """Whatever can be refused is refused before the long work."""
    from ridge_walkthrough.hosts.static import folder, scorm, site

    package = scorm.Package.of(options.assignment)
    for check, path in [(folder.check, options.folder), (scorm.check, options.scorm)]:
        if path:
            check(path)
    files = site.files(tables, options.url)
    if options.folder:
        folder.write(options.folder, files)
        print(f"Wrote {len(files)} files to {options.folder}. To look at it:")
        print(f'  python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')
    if options.scorm:
        options.scorm.parent.mkdir(parents=True, exist_ok=True)
        options.scorm.write_bytes(scorm.pack(files, package))
        print(f"Wrote {options.scorm}. Its score is out of {len(package.questions)} questions.")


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
