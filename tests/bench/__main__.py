"""`python -m tests.bench [NAME...]` runs the benchmarks, and prints each as a Markdown table."""

import sys
from importlib import import_module
from pathlib import Path

VERDICTS = {True: "met", False: "**missed**", None: ""}


def main() -> None:
    found = [path.stem for path in sorted(Path(__file__).parent.glob("*.py")) if "\ndef measure(" in path.read_text()]
    for name in sys.argv[1:] or found:
        if name not in found:
            sys.exit(f"No benchmark is called {name}. There are: {', '.join(found)}")
        print(f"\n### {name}\n\n| work | ours | beside | result | target | |\n|---|---|---|---|---|---|")
        for *cells, met in import_module(f"tests.bench.{name}").measure():
            print(f"| {' | '.join(cells)} | {VERDICTS[met]} |", flush=True)


if __name__ == "__main__":
    main()
