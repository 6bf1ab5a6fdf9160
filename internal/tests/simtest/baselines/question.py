"""Answers the question of BenchmarkTable about the CSV file that is named on standard input."""

import time
from pathlib import Path

import polars


def main() -> None:
    path = input()

    start = time.perf_counter()
    growth = polars.col("growth")
    summary = (
        polars.read_csv(path)
        .filter(polars.col("fish") > 3)
        .group_by("smell")
        .agg(
            n=growth.count(),
            mean=growth.mean(),
            sd=growth.std(),
            min=growth.min(),
            q1=growth.quantile(0.25, "linear"),
            median=growth.median(),
            q3=growth.quantile(0.75, "linear"),
            max=growth.max(),
        )
        .sort("smell")
    )
    print(time.perf_counter() - start)

    for r in summary.iter_rows(named=True):
        print(f"{r['n']} {r['mean']:.6f} {r['sd']:.6f} {r['max']:.6f};", end="")
    print()
    print(Path("/proc/self/status").read_text(), end="")


if __name__ == "__main__":
    main()
