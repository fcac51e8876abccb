"""
Practice in setting a value beside its limit, in the teacher's words. A small pretrained model
cannot tell which of two numbers is larger. In lessons most values are fine, so it learns to say
that of all. Here four in ten fail, and nothing but the values says which.
"""

import random

from ..protocol import Rollout
from ..template import Template

FIELDS = ["price", "weight", "speed", "height", "count", "level", "age", "score", "size", "rate"]
WORDS = ["black", "brown", "pink", "open", "shut", "Paris", "Delhi", "Lima", "Cairo", "York"]
PER_ROW = 3
# Most values are near their limits, where the first digit does not settle it.
TOPS, REACHES = (20, 20, 20, 100), (2, 5, 10)


def comparison(chance: random.Random) -> tuple[str, bool]:
    field = chance.choice(FIELDS)
    relation = chance.choice(["at least", "at least", "at most", "at most", "must be"])
    if relation == "must be":
        wanted, other = chance.sample(WORDS, 2)
        found = chance.choice([wanted, other])
        return f" {field} {found}, must be {wanted},", found == wanted
    limit, reach = chance.randrange(chance.choice(TOPS)), chance.choice(REACHES)
    value = chance.randint(max(0, limit - reach), limit + reach)
    holds = value >= limit if relation == "at least" else value <= limit
    return f" {field} {value}, {relation} {limit},", holds


def comparisons(template: Template, count: int, chance: random.Random) -> list[Rollout]:
    """Only the verdicts are trained: the rest is chance."""
    rows: list[Rollout] = []
    for first in range(0, count, PER_ROW):
        parts = []
        for _ in range(min(PER_ROW, count - first)):
            text, holds = comparison(chance)
            parts += [(chance.choice(";:") + text, 0), (" fine" if holds else " fails", 1)]
        tokens = [(token, asked) for text, asked in parts for token in template.encode_part(text)]
        ids, mask = map(list, zip(*tokens, strict=True))
        rows.append({"advantage": 1.0, "samples": [{"ids": ids, "mask": mask}]})
    return rows
