"""Rows that hold gol against other Life programs."""

import functools
import pathlib
import shlex
from collections.abc import Iterator

from harness import Harness, Racer, Soup, record_of
from measure import Failure, Unavailable, best_of, run
from table import Figure, rates, times

ACORN = "x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!\n"
# One long step lets Golly's default algorithm, QuickLife, run without pausing at each generation.
BGOLLY = "bgolly -q -q -m {generations} -i {generations} {file}"


def peer_racer(bench: Harness, template: str, soup: Soup, file: pathlib.Path) -> Racer:
    words = shlex.split(template)
    played, idle = (
        bench.on_one_core(*(word.format(file=file, side=soup.rows, generations=count) for word in words))
        for count in (soup.generations, 0)
    )
    return Racer(functools.partial(run, played), functools.partial(run, idle), lambda _: soup.updates)


def save_soup(bench: Harness, soup: Soup) -> pathlib.Path:
    """Generation 0 as the plainest RLE: few programs know a bounded grid's suffix."""
    saved, plain = bench.scratch / "saved.rle", bench.scratch / "soup.rle"
    bench.trial(soup.lasting(0), "--save", saved)()
    with open(saved) as source, open(plain, "w") as target:
        target.writelines(line.split(":")[0].rstrip() + "\n" for line in source if not line.startswith("#"))
    return plain


def against(bench: Harness, templates: dict[str, str]) -> Iterator[Figure]:
    for soup in (bench.square(1024, 2000), bench.square(4096, 256)):
        file = save_soup(bench, soup)
        rate, *others = bench.race(bench.racer(soup), *(peer_racer(bench, t, soup, file) for t in templates.values()))
        for name, other in zip(templates, others):
            yield Figure(f"{soup}: rate / {name}'s", rate / other, rates(rate, other), at_least=1)


def golly(bench: Harness) -> Iterator[Figure]:
    return against(bench, {"bgolly": BGOLLY})


def peers(bench: Harness) -> Iterator[Figure]:
    if not bench.peers:
        raise Unavailable("no --peer was given")
    return against(bench, bench.peers)


def acorn(bench: Harness) -> Iterator[Figure]:
    # Its gliders must stay clear of gol's edges, since Golly's plane has none.
    soup = bench.square(16384, max(5000 // bench.shrink, 1))
    file = bench.scratch / "acorn.rle"
    file.write_text(ACORN)
    arguments = ["--size", f"{soup.rows}x{soup.cols}", "--generations", soup.generations, "--format", "json", file]
    counted = run(bench.on_one_core("bgolly", "-m", soup.generations, "-i", soup.generations, file)).output
    bgolly = peer_racer(bench, BGOLLY, soup, file).trial
    ours, theirs = best_of(4 * bench.repeats, lambda: bench.run_gol(arguments), bgolly)
    population = record_of(ours)["population"]
    if counted.split()[-2:] != [f"{soup.generations:,}:", f"{population:,}"]:
        raise Failure(f"gol ends with {population} cells, but bgolly says {counted.splitlines()[-1]}")
    detail = times(ours.seconds, theirs.seconds)
    yield Figure(f"an acorn on {soup}: time / bgolly's", ours.seconds / theirs.seconds, detail, at_most=5)
