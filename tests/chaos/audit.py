"""What must hold after a storm, checked against the journal's file with none of the bridge's code."""

import json
import sqlite3
from collections import Counter
from contextlib import closing


def stored_events(table):
    with closing(sqlite3.connect(table.bridge.home / "journal.sqlite3")) as db:
        rows = db.execute("SELECT progress, reply FROM events ORDER BY stored_at").fetchall()
    return [(json.loads(progress)["request"], json.loads(reply)) for progress, reply in rows]


def replay(outcomes):
    counters, lists = Counter(), {"conditions": {}, "encounter_injuries": {}, "uses": {}}
    adds = {"add_condition": "conditions", "record_injury": "encounter_injuries", "spend": "uses"}
    removes = {"remove_condition": "conditions", "refund": "uses"}
    for change in (change for outcome in outcomes for change in outcome["changes"]):
        op, details = change["op"], {key: value for key, value in change.items() if key != "op"}
        if op == "add":
            counters[change["counter"]] += change["amount"]
        elif op in adds:
            lists[adds[op]][change["key"]] = details
        elif op in removes:
            del lists[removes[op]][change["key"]]
        else:
            assert op == "clear_injuries"
            lists["encounter_injuries"].clear()
    return {name: list(entries.values()) for name, entries in lists.items()} | {"counters": counters}


def rolls(message):
    return [(entry["reason"], entry["faces"]) for entry in message["trace"] if entry["kind"] == "roll"]


async def audit(storm):
    """Returns the number of Injuries."""
    table, events = storm.table, stored_events(storm.table)
    assert all(reply["type"] == "resolved" for _, reply in events)
    for actor, dealt in storm.dealt.items():
        own = [(request, reply) for request, reply in events if request["actor"]["uuid"] == actor]
        hits = [(request, reply) for request, reply in own if request["type"] == "damage"]
        assert [(request["actor"]["health"], request["amount"]) for request, _ in hits] == dealt
        injuring = [health <= amount for health, amount in dealt]
        assert [reply["injury"] is not None for _, reply in hits] == injuring

        sheet, expected = await table.record(actor), replay(reply for _, reply in own)
        assert {name: sheet[name] for name in expected} | {
            "counters": +Counter(sheet["counters"])
        } == expected
        assert sheet["injury_count"] == sum(
            change["op"] == "record_injury" for _, reply in hits for change in reply["changes"]
        )

    outcomes = {reply["id"]: reply for _, reply in events}
    for seen in table.frames("received", "resolved"):
        assert seen == outcomes[seen["id"]]
    # An edit of the rules may drop a roll that a prompt showed, and never shows another face for it.
    for seen in table.frames("received", "prompt"):
        shown, final = rolls(seen), rolls(outcomes[seen["id"]])
        injury_rolls = [
            [faces for reason, faces in made if reason == "Injury roll"] for made in (shown, final)
        ]
        assert all(one == other for one, other in zip(*injury_rolls, strict=False))

    injuries = [event_id for event_id, reply in outcomes.items() if reply["injury"]]
    assert sorted(card["flags"]["vttbridge"]["outcome"]["id"] for card in table.cards()) == sorted(injuries)
    return len(injuries)
