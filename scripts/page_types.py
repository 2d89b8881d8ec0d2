"""Write the page's JSDoc types from the Python values: python scripts/page_types.py"""

from pathlib import Path

from msgspec import inspect

from jotto.live.desk import Desk
from jotto.scene.values import Scene
from jotto.site.messages import View

TARGET = Path(__file__).parents[1] / "jotto" / "page" / "types.js"
OPENING = "// The values that the page draws. This file is written by scripts/page_types.py.\n"

SIMPLE: dict[type[inspect.Type], str] = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.BytesType: "string",  # JSON has them in base 64.
    inspect.FloatType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
    inspect.DataclassType: "unknown",  # These are the rules, which the page does not read.
}

Structs = dict[str, str]
"""The typedef of each value that has been met, by its name."""


def type_of(kind: inspect.Type, structs: Structs) -> str:
    """Return a type as JSDoc writes it, and add the values that it names to `structs`."""
    match kind:
        case inspect.StructType():
            structs[kind.cls.__name__] = typedef(kind, structs)
            return kind.cls.__name__
        case inspect.UnionType():
            return " | ".join(type_of(each, structs) for each in kind.types)
        case inspect.VarTupleType():
            return f"Array<{type_of(kind.item_type, structs)}>"
        case inspect.TupleType():
            return f"[{', '.join(type_of(each, structs) for each in kind.item_types)}]"
        case inspect.DictType():
            return f"Record<string, {type_of(kind.value_type, structs)}>"
        case inspect.EnumType():
            return " | ".join(f'"{member.value}"' for member in kind.cls)
    return SIMPLE[type(kind)]


def typedef(struct: inspect.StructType, structs: Structs) -> str:
    properties = [(type_of(field.type, structs), field.name) for field in struct.fields]
    if struct.tag:
        properties.insert(0, (f'"{struct.tag}"', "type"))
    lines = "".join(f" * @property {{{kind}}} {name}\n" for kind, name in properties)
    return f"/**\n * @typedef {{object}} {struct.cls.__name__}\n{lines} */\n"


def source() -> str:
    structs: Structs = {}
    for value in Scene, Desk, View:
        type_of(inspect.type_info(value), structs)
    return "\n".join([OPENING, *structs.values(), "export {};\n"])


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
