"""Answers the question of BenchmarkTable about the CSV file that is named on standard input."""

from pathlib import Path

import pandas


def print_file(name: str) -> None:
    print(Path(name).read_text(), end="")


def main() -> None:
    path = input()

    print_file("/proc/self/stat")
    table = pandas.read_csv(path)
    summary = table[table["fish"] > 3].groupby("smell")["growth"].describe()
    print_file("/proc/self/stat")

    for _, r in summary.iterrows():
        print(f"{r['count']:.0f} {r['mean']:.6f} {r['std']:.6f} {r['max']:.6f};", end="")
    print()
    print_file("/proc/self/status")


if __name__ == "__main__":
    main()
