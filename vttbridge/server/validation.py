"""Checks incoming messages against their schemas, and says which field is wrong."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry

from vttbridge.engine.errors import UserError
from vttbridge.engine.inputs import Json
from vttbridge.engine.names import suggest
from vttbridge.files import bundled

MAX_REMEMBERED = 512

_ANNOTATIONS = {"$schema", "title", "description"}
_OBJECT_KEYWORDS = _ANNOTATIONS | {"type", "properties", "required", "additionalProperties"}
_ARRAY_KEYWORDS = _ANNOTATIONS | {"type", "items", "maxItems"}
_TYPE_NAMES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
}

Accepts = Callable[[Any], bool]


def validate(message: Json) -> None:
    accepts, validator = checks_for(message["type"])
    if not accepts(message):
        raise UserError(_explain(next(validator.iter_errors(message))))


@cache
def checks_for(message_type: str) -> tuple[Accepts, Draft202012Validator]:
    schema = _read_inlined(bundled("schemas") / "messages" / f"{message_type}.json")
    return _split(schema), _validator(schema)


def _read_inlined(path: Path) -> Json:
    """Following a $ref on every message would double the cost of validating it."""

    def inline(node: Json) -> Json:
        return _read_inlined(path.parent / node.pop("$ref")) | node if "$ref" in node else node

    schema: Json = json.loads(path.read_bytes(), object_hook=inline)
    return schema


def _validator(schema: Json) -> Draft202012Validator:
    return Draft202012Validator(schema, registry=Registry())


def _split(schema: Json) -> Accepts:
    """The schema as one jsonschema validator for each field, each remembering what it has accepted.

    Validating a whole message costs as much as committing it, and most fields repeat from hit to hit.
    """
    if schema.get("type") == "object" and "properties" in schema and schema.keys() <= _OBJECT_KEYWORDS:
        fields = {name: _split(field) for name, field in schema["properties"].items()}
        shape = _validator(schema | {"properties": dict.fromkeys(fields, True)}).is_valid
        known_shape = _remembering(lambda keys: shape(dict.fromkeys(keys)))
        return lambda value: (
            type(value) is dict
            and (known_shape(tuple(value)) if value.keys() <= fields.keys() else shape(value))
            and all([fields[name](part) for name, part in value.items() if name in fields])  # noqa: C419
        )
    if schema.get("type") == "array" and "items" in schema and schema.keys() <= _ARRAY_KEYWORDS:
        item, size = _split(schema["items"]), _validator(schema | {"items": True}).is_valid
        known_size = _remembering(lambda length: size([None] * length))
        return lambda value: type(value) is list and known_size(len(value)) and all(map(item, value))
    is_valid = _validator(schema).is_valid
    # The type is part of the key because True equals 1.
    known_value = _remembering(lambda typed: is_valid(typed[1]))
    return lambda value: is_valid(value) if type(value) in (dict, list) else known_value((type(value), value))


def _remembering(accepts: Accepts) -> Accepts:
    accepted: set[Any] = set()

    def check(key: Any) -> bool:
        if key not in accepted:
            if not accepts(key):
                return False
            if len(accepted) >= MAX_REMEMBERED:
                accepted.clear()
            accepted.add(key)
        return True

    return check


def _explain(error: ValidationError) -> str:
    """Never quotes the value, which may be the key or a megabyte long."""
    place = error.json_path.removeprefix("$").removeprefix(".")
    prefix = f"{place}." if place else ""
    rule: Any = error.validator_value
    found: Any = error.instance
    match error.validator:
        case "required":
            return f"{prefix}{next(name for name in rule if name not in found)} is missing."
        case "additionalProperties":
            known = error.schema["properties"]  # type: ignore[index]
            unknown = next(name for name in found if name not in known)
            return f"{prefix}{unknown:.60} is not a known field. {suggest(unknown, known)}"
        case "type":
            kinds = [rule] if isinstance(rule, str) else rule
            return (
                f"{place} must be {' or '.join(_TYPE_NAMES.get(kind, f'a JSON {kind}') for kind in kinds)}."
            )
        case "enum":
            return f"{place} must be one of: {', '.join(rule)}."
        case "minLength":
            return f"{place} must not be empty."
        case "maxLength" | "maxItems":
            return f"{place} is too long. The limit is {rule}."
        case "maximum":
            return f"{place} must be at most {rule}."
        case "minimum":
            return f"{place} must be at least {rule}."
        case _:
            return f"{place} must be more than {rule}."
