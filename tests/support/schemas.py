"""Validates messages against the schemas as shipped, $refs and all."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

SCHEMAS = Path(__file__).parents[2] / "schemas"
REGISTRY = Registry().with_resources(
    (path.as_uri(), Resource.from_contents(json.loads(path.read_bytes()))) for path in SCHEMAS.rglob("*.json")
)


@cache
def validator_for(message_type):
    return Draft202012Validator(
        {"$ref": (SCHEMAS / "messages" / f"{message_type}.json").as_uri()}, registry=REGISTRY
    )


def check_message(message):
    validator_for(message["type"]).validate(message)
    return message
