"""The site as a SCORM 1.2 package: a launch page and a manifest around the same files."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from ridge_walkthrough.course import pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.files import scripts, version_of
from ridge_walkthrough.hosts.static import parts
from ridge_walkthrough.hosts.static.documents import embedded
from ridge_walkthrough.hosts.static.folder import BuildError
from ridge_walkthrough.paths import ASSETS

MARK = b"A SCORM package of the Ridge Walkthrough"  # as the zip's comment, by which a later build knows it
UNUSED = ("previews/", "offline.js", ".nojekyll")
MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{identifier}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="item" identifierref="site"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="scorm.html">
{files}
    </resource>
  </resources>
</manifest>
"""


@dataclass(frozen=True)
class Package:
    title: str
    start: str  # the page that it opens on
    questions: list[str]  # that make its score

    @staticmethod
    def of(link: str) -> "Package":
        """An assignment by its link, or with none, the whole site."""
        every = [question.id for lesson in lessons().values() for question in lesson.script.questions]
        if not link:
            return Package(pages.NAME, "index.html", every)
        query = dict(parse_qsl(urlsplit(link).query))
        asked = list(dict.fromkeys(query.get("questions", "").split()))
        if query.get("homework") != "1" or not asked:
            raise BuildError("--assignment takes a link from the homework page. Put it in quotation marks.")
        if unknown := [each for each in asked if each not in every]:
            raise BuildError(f"The assignment has questions that these lessons do not: {', '.join(unknown)}.")
        own = {name: text for name, text in query.items() if name in ("homework", "title", "lessons", "questions")}
        title = "".join(filter(str.isprintable, query.get("title", "")))[:80]
        return Package(title or "Homework", f"check.html?{urlencode(own)}", asked)


def check(path: Path) -> None:
    """Only an earlier package is ever written over."""
    if path.suffix.lower() != ".zip":
        raise BuildError(f"{path} should end in .zip.")
    if path.exists() and not (path.is_file() and path.read_bytes().endswith(MARK)):
        raise BuildError(f"{path} is there already, and this command did not make it. Choose another name.")


def pack(site: Mapping[str, bytes], package: Package) -> bytes:
    data, title = {"start": package.start, "questions": package.questions}, escape(package.title)
    launch = (ASSETS / "scorm.html").read_text(encoding="utf-8").format(title=title, data=embedded(data))
    files = {name: content for name, content in site.items() if not name.startswith(UNUSED)}
    files |= {"scorm.html": launch.encode(), "scorm.js": parts.bundled("hosts/scorm/launch.js", scripts("scorm"))}
    listed = "\n".join(f'      <file href="{escape(name)}"/>' for name in files)
    identifier = f"ridge-walkthrough-{version_of({package.start: b''})}"  # the same for a later build of the same work
    manifest = MANIFEST.format(identifier=identifier, title=title, files=listed)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = MARK
        for name, content in {"imsmanifest.xml": manifest.encode(), **files}.items():
            archive.writestr(name, content)
    return packed.getvalue()
