"""Reads template files, and turns a template's text into that of one side."""
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

KEYS = ("also", "threads", "flags", "env", "flavour")
HEALTHY = "healthy"
NAME = re.compile(r"[a-z0-9][a-z0-9_-]*", re.I)
VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")
HOLE = re.compile(r"\$\{(" + VARIABLE.pattern + r")\}")
INLINE_SWITCH = re.compile(r"<<<(.*?):::(.*?)>>>(?!>)", re.S)
# What may follow each marker; None is the code that both sides share.
NEXT_MARKERS = {None: ("@slow", "@fast"), "@slow": ("@fast", "@end"), "@fast": ("@end",)}


class Failure(Exception):
    """A problem that is shown to the user as one message."""


@dataclass
class Template:
    language: str
    pathology: str
    name: str
    keys: dict
    variables: dict
    code: str

    @property
    def lineage(self):
        return f"{self.language}/{self.pathology}/{self.name}"

    @property
    def is_pair(self):
        texts = [self.code, *self.keys.values(), *self.variables.values()]
        return any(one_side(text, "slow") != one_side(text, "fast") for text in texts)


def one_side(text, side):
    """The text with its switches set to "slow" or "fast"."""
    kept, inside = [], None
    for line in text.split("\n"):
        marker = line.strip()
        if marker not in ("@slow", "@fast", "@end"):
            if inside in (None, "@" + side):
                kept.append(line)
        elif marker in NEXT_MARKERS[inside]:
            inside = None if marker == "@end" else marker
        else:
            raise Failure(f"{marker} is out of place")
    if inside:
        raise Failure(f"{inside} has no @end")
    return INLINE_SWITCH.sub(lambda found: found[1 if side == "slow" else 2], "\n".join(kept))


def parse_template(path, name, text):
    head, *code = re.split(r"^--[ \t]*\n", text, maxsplit=1, flags=re.M)
    if not NAME.fullmatch(name):
        raise Failure("a name holds only letters, digits, - and _")
    if not code:
        raise Failure("a line of -- must come before the code")
    template = Template(path.parent.name, path.stem, name, {}, {}, code[0].rstrip() + "\n")
    for line in filter(str.strip, head.split("\n")):
        key, colon, value = line.partition(":")
        if not colon or not (key in KEYS or VARIABLE.fullmatch(key)):
            raise Failure(f"`{line}` sets neither an upper-case name nor one of {', '.join(KEYS)}")
        (template.keys if key in KEYS else template.variables)[key] = value.strip()
    if unknown := set(HOLE.findall(text)) - set(template.variables):
        raise Failure(f"${{{min(unknown)}}} is not defined")
    if template.is_pair and template.pathology == HEALTHY:
        raise Failure("healthy code has no slow side")
    return template


def parse_file(path):
    _, *parts = re.split(r"^== +(.*?)[ \t]*\n", path.read_text(encoding="utf-8-sig"), flags=re.M)
    found = {}
    for name, text in zip(parts[::2], parts[1::2]):
        try:
            if name in found:
                raise Failure("the name is used twice")
            found[name] = parse_template(path, name, text)
        except Failure as failure:
            raise Failure(f"{path}: {name}: {failure}") from None
    return list(found.values())


def matches(parts, pattern):
    return all(map(fnmatchcase, parts, pattern.removesuffix(".tpl").strip("/").split("/")))


def read(folder: Path, patterns):
    """The templates under the folder that match any LANGUAGE[/PATHOLOGY[/NAME]], or all."""
    patterns = patterns or ["*"]
    found = [template for path in sorted(folder.glob("*/*.tpl"))
             if any(matches((path.parent.name, path.stem), p) for p in patterns)
             for template in parse_file(path)
             if any(matches(template.lineage.split("/"), p) for p in patterns)]
    for pattern in patterns:
        if not any(matches(template.lineage.split("/"), pattern) for template in found):
            raise Failure(f"no template under {folder} matches {pattern}")
    return found
