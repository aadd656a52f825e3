"""Rows for threads and ranks."""

from collections.abc import Callable, Iterator

from harness import Harness, Soup, Spread
from table import Figure, rates


def against_two_runs(bench: Harness, name: str, spread: Spread) -> Iterator[Figure]:
    """Two runs side by side share caches, memory and perhaps a core, as two threads or ranks must."""
    soup = bench.square(16384, 1000)
    shared, apart = bench.race(bench.racer(soup, spread=spread), bench.racer(soup, spread=Spread(copies=2)))
    yield Figure(f"{soup}: rate of 2 {name} / two runs'", shared / apart, rates(shared, apart), at_least=0.9)


def two_threads(bench: Harness) -> Iterator[Figure]:
    return against_two_runs(bench, "threads", Spread(threads=2))


def two_ranks(bench: Harness) -> Iterator[Figure]:
    return against_two_runs(bench, "ranks", Spread(ranks=2))


def scaling(bench: Harness, soup_for: Callable[[Spread], Soup]) -> Iterator[Figure]:
    """Efficiency is the rate a core, over that of one core alone."""
    spreads = [Spread(), *bench.spreads]
    measured = bench.race(*(bench.racer(soup_for(spread), spread=spread) for spread in spreads))
    for spread, rate in zip(spreads, measured):
        layout = f"ranks {spread.ranks}, " * bool(spread.ranks) + f"threads {spread.threads}"
        speed_up = rate / measured[0]
        detail = f"{rates(rate)}, speed-up {speed_up:.2f}"
        yield Figure(f"{soup_for(spread)}: efficiency, {layout}", speed_up / spread.cores, detail)


def strong(bench: Harness) -> Iterator[Figure]:
    return scaling(bench, lambda _: bench.square(32768, 250))


def weak(bench: Harness) -> Iterator[Figure]:
    return scaling(bench, lambda spread: Soup(bench.side(4096) * spread.cores, bench.side(32768), 1000))
