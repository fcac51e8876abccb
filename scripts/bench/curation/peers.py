"""The peers' side of peers.ts: prints the CPU seconds of one run, and the rows that it dropped."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from datasketch import MinHash, MinHashLSH
from semhash import SemHash


def trigrams(text: str) -> set[bytes]:
    padded = f" {text.lower()} "
    return {padded[at : at + 3].encode() for at in range(len(text))}


def lexical(texts: list[str], bands: int, band_rows: int) -> list[int]:
    """MinHash and LSH over character 3-grams. Candidates are not confirmed."""
    permutations = bands * band_rows
    index = MinHashLSH(num_perm=permutations, params=(bands, band_rows))
    shingles = map(trigrams, texts)
    dropped = []
    signatures = MinHash.generator(shingles, num_perm=permutations)
    for row, signature in enumerate(signatures):
        if index.query(signature):
            dropped.append(row)
        else:
            index.insert(row, signature, check_duplication=False)
    return dropped


def semantic(path: Path, rows: int, threshold: float) -> list[int]:
    vectors = np.fromfile(path, dtype=np.int8).reshape(rows, -1).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    names = [str(row) for row in range(rows)]
    index = SemHash.from_embeddings(vectors, names, model=None)
    kept = set(map(int, index.self_deduplicate(threshold=threshold).selected))
    return [row for row in range(rows) if row not in kept]


def main() -> None:
    job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    start = time.process_time()
    if job["kind"] == "lexical":
        dropped = lexical(job["texts"], job["bands"], job["bandRows"])
    else:
        dropped = semantic(Path(job["vectors"]), job["rows"], job["threshold"])
    print(json.dumps({"seconds": time.process_time() - start, "dropped": dropped}))


if __name__ == "__main__":
    main()
