"""Holds the page to what the oldest browsers that it serves can do, by MDN's compatibility data.

It writes the browser's types without whatever came later, so that the type checker refuses it.
And it fails on what is too new in the style sheets, or in the scripts but beyond the types.
"""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "src/alveus/web/static"
MODULES = ROOT / "node_modules"
OLDEST = {"safari_ios": 15.4, "chrome": 108, "firefox": 121}

# Where these are missing or partial the page is a little plainer, or a finger does not miss them.
ORNAMENTS = {
    *(
        "accent-color",
        "autofocus",
        "crosshair",
        "font-size-adjust",
        "grabbing",
        "outline",
        "resize",
    ),
    *("paint-order", "pretty", "rx", "scrollbar-color", "scrollbar-width", "subgrid", "text-wrap"),
}
# By these the page means older things. The types give a response's body the address of a request's.
NAMESAKES = {"portrait", "no-preference", "vertical", "capture", "Request/body"}
UNNAMED = {  # grammar, which has no word to look up
    ".css": {"nesting": "&", "a range in a media query": r"@media[^{]*[<>]"},
    ".js": {"a look behind": r"\(\?<[=!]", "a static block": r"\bstatic \{"},
}


def _has(support: Any, version: float) -> bool:
    return any(
        each["version_added"] not in (False, "preview")
        and float(each["version_added"].lstrip("≤")) <= version
        and not each.keys() & {"alternative_name", "flags", "version_removed"}
        for each in (support if isinstance(support, list) else [support])
    )


def _walk(tree: dict[str, Any], path: str) -> Iterator[tuple[str, bool]]:
    for name, branch in tree.items():
        if name == "__compat":
            yield path, all(_has(branch["support"].get(b, []), v) for b, v in OLDEST.items())
        else:
            yield from _walk(branch, f"{path}/{name}")


@cache
def usable(part: str) -> dict[str, bool]:
    """Whether they all have a feature, by its path, as in `api/Element/ariaBusy`."""
    data = json.loads((MODULES / "@mdn/browser-compat-data/data.json").read_bytes())
    return dict(_walk(data[part], part))


@cache
def late_words(part: str, pattern: str) -> set[str]:
    """The words that some paths end in, and no usable feature has for its name."""
    found = [(re.fullmatch(pattern, path), old) for path, old in usable(part).items()]
    return {word[1] for word, _ in found if word} - {word[1] for word, old in found if word and old}


def too_new(text: str, suffix: str) -> list[str]:
    text = re.sub(r"/\*.*?\*/|^@supports.*?^}", "", text, flags=re.DOTALL | re.MULTILINE)
    if suffix == ".css":
        words = {*re.findall(r'(?<![\w."-])[a-z][\w-]+', text)} & late_words("css", ".*/(.*)")
    else:  # the attributes that are given to `h`
        attribute = r"html/(?:global_attributes|elements/\w+)/(\w+)"
        words = {*re.findall(r"(\w+): ", text)} & late_words("html", attribute)
    grammar = [what for what, sign in UNNAMED[suffix].items() if re.search(sign, text)]
    return sorted(words - ORNAMENTS - NAMESAKES) + grammar


def without_late_members(types: str) -> str:
    """Each member has a comment that ends in its address at MDN, and then one line."""

    def kept(member: re.Match[str]) -> str:
        old = member[1] in NAMESAKES or usable("api").get(f"api/{member[1]}", True)
        return member[0] if old else "*/\n"

    return re.sub(r"/API/(\w+/\w+)\) *\n? *\*/\n.*;\n", kept, types)


def main() -> None:
    types = (MODULES / "@types/web/index.d.ts").read_text(encoding="utf-8")
    (ROOT / "build").mkdir(exist_ok=True)
    (ROOT / "build/browser-types.d.ts").write_text(without_late_members(types), encoding="utf-8")
    files = sorted(path for path in STATIC.rglob("*") if path.suffix in UNNAMED)
    faults = [
        f"{path.relative_to(ROOT)}: {what} is too new"
        for path in files
        for what in too_new(path.read_text(encoding="utf-8"), path.suffix)
    ]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
