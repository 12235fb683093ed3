"""Reads examples/reference/notes: what a page of the reference says beyond its schema."""

import os
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from .examples import EXAMPLES

DIFFERENCES = "Differences from upstream"
LINK = re.compile(r"(?<=\]\()(\.[^)#]+)")


@dataclass(frozen=True)
class Note:
    """One `##` section, with the `#` line above it, which names its pages."""

    file: Path
    pages: str
    title: str
    text: str

    @property
    def patterns(self) -> list[str]:
        return self.pages.split(", ")

    def is_on(self, page: str) -> bool:
        return any(names(pattern, page) for pattern in self.patterns)

    def text_in(self, folder: Path) -> str:
        """The text, with its relative links as they must be written in that folder."""
        return LINK.sub(lambda link: Path(os.path.relpath(self.file.parent / link[1], folder)).as_posix(), self.text)


def names(pattern: str, page: str) -> bool:
    """`fw_*` names only resources, and `data.fw_*` only data sources."""
    return ("." in pattern) == ("." in page) and fnmatchcase(page, pattern)


def read(provider: str) -> list[Note]:
    return [
        Note(file, pages, title, text)
        for file in sorted((EXAMPLES / "notes" / provider).glob("*.md"))
        for pages, body in sections("#", file.read_text("utf-8"))
        for title, text in sections("##", body)
    ]


def sections(level: str, text: str) -> list[tuple[str, str]]:
    parts = [part.strip() for part in re.split(rf"(?m)^{level} (.+)$", text)[1:]]
    return list(zip(parts[::2], parts[1::2], strict=True))


def on_page(notes: list[Note], page: str, folder: Path) -> list[str]:
    """Sections of one title are joined, and the differences come last."""
    mine = [note for note in notes if note.is_on(page)]
    titles = sorted(dict.fromkeys(note.title for note in mine), key=DIFFERENCES.__eq__)
    return [
        part for title in titles for part in (f"## {title}", *(it.text_in(folder) for it in mine if it.title == title))
    ]


def differences(notes: list[Note], folder: Path) -> list[str]:
    """Those of the provider as a whole come first."""
    listed = [note for note in notes if note.title == DIFFERENCES]
    listed.sort(key=lambda note: not note.is_on("provider"))
    headings = (", ".join(f"`{pattern}`" for pattern in note.patterns) for note in listed)
    return [f"## {heading}\n\n{note.text_in(folder)}" for heading, note in zip(headings, listed, strict=True)]


def strays(notes: list[Note], pages: list[str]) -> list[str]:
    patterns = {(note.file.name, pattern) for note in notes for pattern in note.patterns}
    return [
        f"the notes in {file} are for {pattern}, which has no page"
        for file, pattern in sorted(patterns)
        if not any(names(pattern, page) for page in pages)
    ]
