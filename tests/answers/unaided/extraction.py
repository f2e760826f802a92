import math
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd


def components_needed(variances, share):
    running = list(accumulate(variances))
    return 1 + sum(kept / running[-1] < share for kept in running)


def centre_distances(rows, centres):
    distances = {
        name: [math.dist(row, centres.loc[name, list(rows)]) for row in rows.to_numpy()]
        for name in centres.index[::-1]
    }
    return pd.DataFrame(distances, index=rows.index)


def component_scores(train, test, k):
    old, new = np.array(train, dtype=float), np.array(test, dtype=float)
    directions = np.linalg.eigh(np.corrcoef(old.T))[1][:, ::-1][:, :k]
    scores = (new - old.mean(axis=0)) / old.std(axis=0, ddof=1) @ -directions
    return pd.DataFrame(scores, test.index, [f"score {k - i}" for i in range(k)])


def edge_totals(image):
    def total(lines):
        return sum(abs(a - b) for line in lines.tolist() for a, b in pairwise(line))

    return [total(image), total(image.T)]


def rebuild_error(train, test, k):
    old, new = np.array(train), np.array(test)
    discarded = np.linalg.svd(old - old.mean(axis=0))[2][k:]
    return [math.hypot(*(discarded @ (row - old.mean(axis=0)))) for row in new]


def telling_weights(readings, faulty):
    design = np.column_stack([np.ones(len(readings)), readings])
    slopes = np.linalg.lstsq(design, np.array(faulty, dtype=float), rcond=None)[0][1:]
    return pd.Series(-1000 * slopes, readings.columns).iloc[::-1]
