"""Seeded input files. Each kind is a function of a random source and a count of records."""
import functools
import itertools
import json
import random

from manifest import Failure

LETTERS = "eeeettaaooiinnsshrrdllcumwfgypbvk"


@functools.cache
def phrases():
    """Runs of made-up words, whose frequencies follow Zipf's law as those of real words do."""
    source = random.Random("phrases")
    words = ["".join(source.choices(LETTERS, k=source.randint(2, 9))) for _ in range(8000)]
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return [" ".join(source.choices(words, cum_weights=weights, k=source.randint(2, 6)))
            for _ in range(30000)]


def records(source, count):
    return [{"id": index, "name": f"user{source.randrange(10**7)}", "score": source.randrange(1000),
             "ratio": round(source.random(), 5), "note": source.choice(phrases()),
             "tags": source.choice(phrases()).split()} for index in range(count)]


def text(source, count):
    return map(" ".join, zip(*(source.choices(phrases(), k=count) for _ in range(2))))


def numbers(source, count):
    return map(str, source.choices(range(10**8, 10**9), k=count))


def sorted_numbers(source, count):
    return sorted(numbers(source, count))


def json_array(source, count):
    return [json.dumps(records(source, count))]


def csv(source, count):
    return (f'{r["id"]},{r["name"]},{r["score"]},{r["ratio"]},"{r["note"]}"'
            for r in records(source, count))


def xml(source, count):
    items = (f'<item id="{r["id"]}" name="{r["name"]}" score="{r["score"]}">'
             f'<note>{r["note"]}</note>' + "".join(f"<tag>{tag}</tag>" for tag in r["tags"])
             + "</item>" for r in records(source, count))
    return ["<items>", *items, "</items>"]


def yaml(source, count):
    return ("- " + "\n  ".join(f"{key}: {json.dumps(value)}" for key, value in record.items())
            for record in records(source, count))


def toml(source, count):
    return ("[[item]]\n"
            + "\n".join(f"{key} = {json.dumps(value)}" for key, value in record.items())
            for record in records(source, count))


def markdown(source, count):
    forms = ["## {}\n\n{}\n", "{} *{}*", "- {}\n- **{}**\n", "[{}](/page) and `{}`", "> {} {}\n",
             "{} {}", "{} {}\n", "    {}\n    {}\n"]
    return (form.format(*source.choices(phrases(), k=2)) for form in source.choices(forms, k=count))


def inserts(source, count):
    return ["DROP TABLE IF EXISTS t; CREATE TABLE t(n);",
            *(f"INSERT INTO t VALUES({number});" for number in numbers(source, count))]


KINDS = {kind.__name__: kind for kind in (text, numbers, sorted_numbers, json_array, csv, xml, yaml,
                                          toml, markdown, inserts)}


def generate(kind, count):
    if kind not in KINDS:
        raise Failure(f"the manifest names an input '{kind}'; there are {', '.join(KINDS)}")
    return "\n".join(KINDS[kind](random.Random(count), count)) + "\n"
