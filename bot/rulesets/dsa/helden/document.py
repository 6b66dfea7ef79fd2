"""Parse the file safely, and keep only the parts that a sheet is made from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from bot.arguments import fold
from bot.combat.importers import Upload
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

LARGEST_FILE = 5 * 1024 * 1024
MOST_ITEMS, MOST_CHILDREN, DEEPEST, LONGEST_VALUE = 3000, 30, 3, 100
#: Each kind of item with the container that holds it from version 5.1.2 on.
_CONTAINERS = {
    "eigenschaft": "eigenschaften",
    "vorteil": "vt",
    "sonderfertigkeit": "sf",
    "talent": "talentliste",
    "zauber": "zauberliste",
    "kampfwerte": "kampf",
    "heldenausruestung": "ausruestungen",
    "gegenstand": "gegenstaende",
    "abenteuerpunkte": "basis",
    "freieabenteuerpunkte": "basis",
    "muenze": "geldboerse",
}


@dataclass(frozen=True, slots=True)
class Node:
    """Tags and attribute names are folded, so `Rüstung` is `ruestung`."""

    tag: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    children: tuple["Node", ...] = ()

    def __getitem__(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def number(self, attribute: str) -> int | None:
        text = self[attribute]
        return int(text) if re.fullmatch(r"[+-]?[0-9]{1,3}", text) else None

    def numbers(self, *attributes: str) -> tuple[int, ...] | None:
        """All of them, or None."""
        found = [n for each in attributes if (n := self.number(each)) is not None]
        return tuple(found) if len(found) == len(attributes) else None

    def all(self, tag: str) -> Iterator["Node"]:
        return (child for child in self.children if child.tag == tag)

    def first(self, tag: str) -> "Node":
        return next(self.all(tag), Node())


@dataclass(frozen=True, slots=True)
class Document:
    hero: Node
    further_heroes: int


def _tag(element: Element) -> str:
    return fold(element.tag.rpartition("}")[2])


def _node(element: Element, depth: int = DEEPEST) -> Node:
    pairs = element.attrib.items()
    attributes = {fold(name): " ".join(value.split())[:LONGEST_VALUE] for name, value in pairs}
    children = tuple(_node(child, depth - 1) for child in element[:MOST_CHILDREN]) if depth else ()
    return Node(_tag(element), attributes, children)


def _items(hero: Element) -> Iterator[Element]:
    """Never all descendants: an animal in the inventory has attributes of its own."""
    for child in hero:
        if _tag(child) in _CONTAINERS:
            yield child
        else:
            yield from (item for item in child if _CONTAINERS.get(_tag(item)) == _tag(child))


def _root(upload: Upload) -> Element:
    if upload.data.startswith(b"PK"):
        raise Refusal(say("import.zipped"))
    if len(upload.data) > LARGEST_FILE:
        raise Refusal(say("import.too_large", megabytes=LARGEST_FILE // 1024**2))
    # The text is decoded already, and an editor may have left a wrong encoding declared.
    text = re.sub(r"\A<\?xml\s[^>]*>", "", upload.text.strip("\ufeff\x1a\0 \t\r\n"))
    try:
        root: Element = fromstring(text, forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal(say("import.entities")) from None
    except ParseError as error:
        line, column = error.position
        raise Refusal(say("import.damaged", line=line, column=column)) from None
    return root


def parse(upload: Upload) -> Document:
    root = _root(upload)
    if _tag(root) == "daten":
        raise Refusal(say("import.computed_export"))
    if _tag(root) not in ("helden", "held"):
        raise Refusal(say("import.other_root", root=root.tag.rpartition("}")[2][:LONGEST_VALUE]))
    heroes = [each for each in (root, *root) if _tag(each) == "held"]
    if not heroes:
        raise Refusal(say("import.no_hero"))
    if len(items := list(_items(heroes[0]))) > MOST_ITEMS:
        raise Refusal(say("import.too_many", most=MOST_ITEMS))
    hero = Node("held", _node(heroes[0], 0).attributes, tuple(map(_node, items)))
    return Document(hero, len(heroes) - 1)
