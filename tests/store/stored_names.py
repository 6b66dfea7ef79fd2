"""Every key, tag and enum value that can appear in stored data, read off the types."""

from msgspec import inspect

from bot.framework.document_kinds import KINDS
from bot.store.log import Body


def stored_names(games):
    shapes = {"log": Body}
    for name, kind in KINDS.items():
        if isinstance(kind.shape, type):
            shapes[name] = kind.shape
        else:
            shapes |= {f"{name}:{game.id}": kind.shape(game) for game in games}
    return {
        name for root, shape in shapes.items() for name in _walk(inspect.type_info(shape), root)
    }


def _walk(info, path):
    match info:
        case inspect.StructType() | inspect.DataclassType():
            tag = getattr(info, "tag", None)
            path += "" if tag is None else f"<{info.tag_field}={tag}>"
            yield path
            for position, field in enumerate(info.fields):
                is_array = getattr(info, "array_like", False)
                key = f"{path}.{position if is_array else field.encode_name}"
                yield key
                yield from _walk(field.type, key)
        case inspect.EnumType():
            yield from (f"{path}={member.value}" for member in info.cls)
        case inspect.LiteralType():
            yield from (f"{path}={value}" for value in info.values)
        case inspect.UnionType():
            yield from (name for each in info.types for name in _walk(each, path))
        case inspect.DictType():
            yield from _walk(info.key_type, f"{path}.key")
            yield from _walk(info.value_type, f"{path}.value")
        case inspect.CollectionType():
            yield from _walk(info.item_type, path)
        case inspect.Metadata():
            yield from _walk(info.type, path)
