"""What a user's script can rely on in the command's output, as lines of text that can be compared."""

import json
import re
import struct
from pathlib import Path
from typing import Iterator
from xml.etree import ElementTree

JSON_TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    type(None): "null",
}
# Programs look things up by these, so their values count as well as their types.
NAMING_KEYS = (".name", ".sprite", ".kind", ".image")
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_SIZE_OFFSET = 16


def of_json(value: object, path: str = "$") -> Iterator[str]:
    yield f"{path} is {JSON_TYPES[type(value)]}"
    if isinstance(value, list):
        for item in value:
            yield from of_json(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            # The keys of a sheet's frames are sprites' names, and all the frames have one shape.
            if path == "$.frames":
                yield f"{path} has {key}"
                yield from of_json(item, f"{path}.*")
            else:
                yield from of_json(item, f"{path}.{key}")
    elif path.endswith(NAMING_KEYS):
        yield f"{path} = {value}"


def of_xml(file: Path) -> Iterator[str]:
    for element in ElementTree.parse(file).iter():
        for attribute in element.attrib:
            yield f"<{element.tag} {attribute}>"
        if "name" in element.attrib:
            yield f"<{element.tag} name={element.get('name')}>"


def of_png(file: Path, has_fixed_size: bool) -> Iterator[str]:
    content = file.read_bytes()
    if not content.startswith(PNG_SIGNATURE):
        return
    yield "a PNG"
    if has_fixed_size:
        width, height = struct.unpack_from(">II", content, PNG_SIZE_OFFSET)
        yield f"{width} x {height}"


def of_file(file: Path, has_fixed_size: bool) -> Iterator[str]:
    if file.suffix == ".json":
        yield from of_json(json.loads(file.read_bytes()))
    elif file.suffix == ".xml":
        yield from of_xml(file)
    elif file.suffix == ".png":
        yield from of_png(file, has_fixed_size)


def of_output(text: str) -> Iterator[str]:
    """The shape of JSON, or the flags that a help text lists. The wording of other text is free to change."""
    if text.startswith("{"):
        yield from of_json(json.loads(text))
    elif text:
        yield "prints text"
        for flags in re.findall(r"^ +((?:-\w, )?--[\w-]+)", text, re.M):
            yield f"lists {flags}"
