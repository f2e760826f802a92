"""Chapter 15: signals."""

import functools
import itertools
from typing import Any

import numpy as np
import pandas as pd

from fekit.checking import Case, Exercise, Wrong, as_number, as_table, expect_equal, shuffled_index
from fekit.datasets import load


def _wave(rng: np.random.Generator, cycles: float, readings: int) -> np.ndarray:
    """A sine of amplitude 1 and random phase that goes round `cycles` times in the recording."""
    return np.sin(2 * np.pi * (cycles * np.arange(readings) / readings + rng.random()))


def _fast_waves(rng: np.random.Generator) -> Case:
    rate = int(rng.integers(5, 30)) * 10
    turns = np.array([0, 0.5, 1, 1.5, 2, 3.5]) + rng.uniform(0.05, 0.45, 6)
    return Case(frequencies=rng.permutation(turns * rate).round(), rate=rate)


apparent_frequency = Exercise(
    id="signals.alias",
    name="apparent_frequency",
    starter="""
        def apparent_frequency(frequencies, rate):
            # Your code here.
            ...
    """,
    inputs=_fast_waves,
    hints=[
        "A whole extra turn between two readings cannot be seen. So what can you take off a "
        "frequency without changing a single reading?",
        "Start with `frequencies % rate`. What is left may still be above `rate / 2`, and then "
        "it looks like a wave going backwards, at `rate` minus that.",
    ],
)


@apparent_frequency.reference
def _folded(frequencies: np.ndarray, rate: int) -> np.ndarray:
    return np.minimum(frequencies % rate, -frequencies % rate)


@apparent_frequency.mistake(
    "Whole turns are gone, but some of these are above `rate / 2`, where the spectrum ends. "
    "Nine tenths of a turn forwards looks like one tenth backwards."
)
def _never_folds(frequencies: np.ndarray, rate: int) -> np.ndarray:
    return frequencies % rate


@apparent_frequency.mistake(
    "This wraps round to 0 at `rate / 2`. The spectrum folds there like a mirror: a wave just "
    "above the limit appears just below it."
)
def _wraps_at_nyquist(frequencies: np.ndarray, rate: int) -> np.ndarray:
    return frequencies % (rate / 2)


@apparent_frequency.mistake(
    "This folds once. A wave may make several whole turns between readings: remove them first."
)
def _folds_once(frequencies: np.ndarray, rate: int) -> np.ndarray:
    return np.minimum(frequencies, abs(rate - frequencies))


def _tide_times(rng: np.random.Generator) -> Case:
    hours = pd.Series(rng.uniform(3, 90, 8).round(1), shuffled_index(rng, 8), name="hours")
    period = round(rng.uniform(11.1, 12.9), 2)
    return Case(hours=hours, period=period, harmonics=int(rng.integers(2, 5)))


fourier_terms = Exercise(
    id="signals.fourier_terms",
    name="fourier_terms",
    starter="""
        def fourier_terms(hours, period, harmonics):
            # Your code here.
            ...
    """,
    inputs=_tide_times,
    hints=[
        "`hours / period` counts cycles, and one cycle is an angle of 2π. How many times does "
        "harmonic `k` go round in one period?",
        "For `k` in `range(1, harmonics + 1)`, take the sine and the cosine of "
        "`2 * np.pi * k * hours / period`.",
    ],
)


def _pairs(cycles: pd.Series, multiples: Any) -> pd.DataFrame:
    waves = itertools.product(multiples, [np.sin, np.cos])
    return pd.DataFrame({f"{f.__name__} {k:.2g}": f(2 * np.pi * k * cycles) for k, f in waves})


@fourier_terms.judge
def _are_the_terms(result: Any, case: Case) -> None:
    # Columns are matched by content, whatever their names, order or container.
    expected = _terms(**case.inputs)
    table = as_table(result, expected.index)
    expect_equal(table.set_axis([f"#{n}" for n in range(table.shape[1])], axis=1), expected)


@fourier_terms.reference
def _terms(hours: pd.Series, period: float, harmonics: int) -> pd.DataFrame:
    return _pairs(hours / period, range(1, harmonics + 1))


@fourier_terms.mistake(
    "The harmonics are counted from 0, which gives two constant columns and loses the fastest "
    "pair. Count from 1 to `harmonics`."
)
def _counts_from_zero(hours: pd.Series, period: float, harmonics: int) -> pd.DataFrame:
    return _pairs(hours / period, range(harmonics))


@fourier_terms.mistake(
    "These waves get slower. Harmonic `k` goes round `k` times in one period, so it is the "
    "frequency that is multiplied by `k`."
)
def _multiplies_the_period(hours: pd.Series, period: float, harmonics: int) -> pd.DataFrame:
    return _pairs(hours / period, 1 / np.arange(1, harmonics + 1))


@fourier_terms.mistake(
    "The clock starts at the earliest of these rows, so another batch would get another phase. "
    "Use `hours` as it is."
)
def _restarts_the_clock(hours: pd.Series, period: float, harmonics: int) -> pd.DataFrame:
    return _terms(hours - hours.min(), period, harmonics)


def _humming(rng: np.random.Generator) -> Case:
    def recording(readings: int, cycles: int) -> np.ndarray:
        # Neighbours on both sides expose a filter that removes more than the hum.
        wanted = sum(_wave(rng, each, readings) for each in (2, cycles - 1, cycles + 1))
        return 5 + wanted + 3 * _wave(rng, cycles, readings) + rng.normal(0, 0.2, readings)

    readings, cycles = 2 * int(rng.integers(20, 30)) + 1, int(rng.integers(5, 9))
    spacing = float(rng.choice([0.5, 2]))
    signal = recording(readings, cycles)
    case = Case(signal=signal, rate=readings * spacing, hum=cycles * spacing)
    return case.again(signal=recording(2 * readings, 2 * cycles))


remove_hum = Exercise(
    id="signals.remove_hum",
    name="remove_hum",
    starter="""
        def remove_hum(signal, rate, hum):
            bins = np.fft.rfft(signal)
            bins[round(hum)] = 0
            return np.fft.irfft(bins)
    """,
    inputs=_humming,
    points=2,
    hints=[
        "Bin `k` is `k` cycles per recording. How many cycles does the hum make in a recording "
        "that is not one second long? And compare the result's length with the signal's.",
        "The recording lasts `len(signal) / rate` seconds. `irfft` assumes an even length unless "
        "you pass `n=`.",
    ],
)


def _without_bins(signal: np.ndarray, unwanted: int | slice, length: int | None) -> np.ndarray:
    bins = np.fft.rfft(signal)
    bins[unwanted] = 0
    return np.fft.irfft(bins, length)


@remove_hum.reference
def _without_hum(signal: np.ndarray, rate: float, hum: float) -> np.ndarray:
    return _without_bins(signal, round(hum * len(signal) / rate), len(signal))


@remove_hum.mistake(
    "The right bin is removed, but a signal of odd length comes back one reading short. "
    "`irfft` cannot tell the length from the bins: pass `n=len(signal)`."
)
def _loses_a_reading(signal: np.ndarray, rate: float, hum: float) -> np.ndarray:
    return _without_bins(signal, round(hum * len(signal) / rate), None)


@remove_hum.mistake(
    "The length is right, but the hum is still there. A bin's number is its frequency only if "
    "the recording lasts one second: multiply `hum` by the duration."
)
def _hertz_as_bin(signal: np.ndarray, rate: float, hum: float) -> np.ndarray:
    return _without_bins(signal, round(hum), len(signal))


@remove_hum.mistake("This removes the hum and every faster wave too. Only one bin should go.")
def _low_pass(signal: np.ndarray, rate: float, hum: float) -> np.ndarray:
    return _without_bins(signal, slice(round(hum * len(signal) / rate), None), len(signal))


@functools.cache
def _hourly_hires() -> pd.Series:
    return load("bikeshare").set_index("timestamp")["bikers"].asfreq("h").interpolate().round()


def _days_with_gaps(rng: np.random.Generator) -> Case:
    start, hours = 24 * int(rng.integers(120, 230)), 24 * int(rng.integers(3, 7))
    hires = _hourly_hires().iloc[start : start + hours].astype(int)
    outage = int(rng.integers(30, 40)) + np.arange(rng.integers(3, 6))
    return Case(hires=hires.drop(hires.index[outage]), period=24).again(
        period=int(rng.choice([12, 8]))
    )


cycle_amplitude = Exercise(
    id="signals.cycle_amplitude",
    name="cycle_amplitude",
    starter="""
        def cycle_amplitude(hires, period):
            # Your code here.
            ...
    """,
    inputs=_days_with_gaps,
    points=2,
    hints=[
        "The FFT counts rows and ignores timestamps, so mend the series first. Then ask how many "
        "times the cycle goes round in it.",
        'After `hires.asfreq("h").interpolate()` there are `n` rows, and the bin is '
        "`n // period`. Take its size, divide by `n` and double.",
    ],
)


def _amplitude(readings: pd.Series, period: int) -> float:
    return 2 * abs(np.fft.rfft(readings)[round(len(readings) / period)]) / len(readings)


@cycle_amplitude.reference
def _cycle_amplitude(hires: pd.Series, period: int) -> float:
    return _amplitude(hires.asfreq("h").interpolate(), period)


@cycle_amplitude.mistake(
    "The missing hours are still missing, so every row after them is taken to be earlier than "
    "it is. Put the series on an hourly grid first."
)
def _ignores_gaps(hires: pd.Series, period: int) -> float:
    return _amplitude(hires, period)


@cycle_amplitude.mistake(
    "The gaps are filled with zeros, which says that nobody rode. The counter was down, so "
    "interpolate between the neighbouring hours."
)
def _fills_with_zero(hires: pd.Series, period: int) -> float:
    return _amplitude(hires.asfreq("h", fill_value=0), period)


@cycle_amplitude.mistake(
    "This is half the amplitude. A wave times itself averages one half, so double the result."
)
def _undoubled(hires: pd.Series, period: int) -> float:
    return _cycle_amplitude(hires, period) / 2


def _recording_and_bands(rng: np.random.Generator) -> Case:
    # A power of two keeps every bin's frequency exact, so the edges are beyond dispute.
    readings, spacing = 64, int(rng.choice([2, 4]))
    low, high = int(rng.integers(4, 10)), int(rng.integers(14, 24))
    tones = sum(rng.uniform(1, 3) * _wave(rng, cycles, readings) for cycles in (2, low, high, 30))
    signal = (rng.uniform(4, 9) + tones + rng.normal(0, 0.3, readings)).round(2)
    edges = [spacing * edge for edge in (0, low, high, 28)]
    return Case(signal=signal, rate=readings * spacing, edges=edges)


band_shares = Exercise(
    id="signals.band_shares",
    name="band_shares",
    starter="""
        def band_shares(signal, rate, edges):
            # Your code here.
            ...
    """,
    inputs=_recording_and_bands,
    points=2,
    hints=[
        "Give every bin a frequency and a power. Which bin says nothing about vibration?",
        "Take `np.abs(np.fft.rfft(signal - signal.mean())) ** 2` and sum it where "
        "`(low <= frequencies) & (frequencies < high)`. Divide by the sum of those sums.",
    ],
)


def _shares(sizes: np.ndarray, rate: int, edges: Any) -> np.ndarray:
    frequencies = np.linspace(0, rate / 2, len(sizes))
    bands = [(low <= frequencies) & (frequencies < high) for low, high in itertools.pairwise(edges)]
    totals = np.array(bands) @ sizes
    return totals / totals.sum()


def _powers(signal: np.ndarray) -> np.ndarray:
    return np.abs(np.fft.rfft(signal - signal.mean())) ** 2


@band_shares.reference
def _band_shares(signal: np.ndarray, rate: int, edges: list[int]) -> np.ndarray:
    return _shares(_powers(signal), rate, edges)


@band_shares.mistake(
    "Bin zero is counted, so the sensor's constant offset swamps the first band. Leave it out.",
    weight=[1, 0.25, 0.5],
)
def _keeps_the_mean(signal: np.ndarray, rate: int, edges: list[int], weight: float) -> np.ndarray:
    return _shares(np.r_[weight * signal.sum() ** 2, _powers(signal)[1:]], rate, edges)


@band_shares.mistake(
    "These are shares of amplitude. Square first: it is powers that add up, however a wave is "
    "spread over the bins."
)
def _adds_amplitudes(signal: np.ndarray, rate: int, edges: list[int]) -> np.ndarray:
    return _shares(np.sqrt(_powers(signal)), rate, edges)


@band_shares.mistake(
    "A bin that lies on an edge has gone to the band below. Here a band holds its lower edge; "
    "`pd.cut` needs `right=False` for that."
)
def _closed_above(signal: np.ndarray, rate: int, edges: list[int]) -> np.ndarray:
    return _shares(_powers(signal), rate, np.add(edges, 0.5))


def _motor(rng: np.random.Generator) -> Case:
    readings, spacing = int(rng.integers(90, 130)), float(rng.choice([0.25, 0.5, 2]))
    cycles = rng.integers(12, 30) + rng.choice([-1, 1]) * rng.uniform(0.2, 0.35)
    signal = rng.uniform(20, 40) + 2 * _wave(rng, cycles, readings) + rng.normal(0, 0.05, readings)
    case = Case(signal=signal.round(3), rate=readings * spacing)
    return case.knowing(hertz=cycles * spacing, spacing=spacing)


fine_frequency = Exercise(
    id="signals.fine_frequency",
    name="fine_frequency",
    starter="""
        def fine_frequency(signal, rate):
            # Your code here.
            ...
    """,
    inputs=_motor,
    points=3,
    hints=[
        "The FFT tries only whole numbers of cycles. Nothing stops you from trying test waves of "
        "any frequency in between.",
        "Subtract the mean. Then match a sine and a cosine at each frequency of a fine grid, or "
        "let `np.fft.rfft(centred, n=100 * len(signal))` do it for you by appending zeros.",
    ],
)


def _tallest(signal: np.ndarray, rate: float, length: int) -> float:
    return np.fft.rfftfreq(length, 1 / rate)[1:][np.abs(np.fft.rfft(signal, length))[1:].argmax()]


@fine_frequency.reference
def _padded_peak(signal: np.ndarray, rate: float) -> float:
    return _tallest(signal - signal.mean(), rate, 100 * len(signal))


@fine_frequency.mistake(
    "This is the tallest bin, and the true frequency lies between two bins. Try the frequencies "
    "in between."
)
def _nearest_bin(signal: np.ndarray, rate: float) -> float:
    return _tallest(signal, rate, len(signal))


@fine_frequency.mistake(
    "This peak is the signal's mean. It keeps to bin zero only at whole numbers of cycles, and "
    "leaks into the frequencies between them. Subtract it first.",
    times=[20, 32, 50, 64, 100],
)
def _pads_with_the_mean_in(signal: np.ndarray, rate: float, times: int) -> float:
    return _tallest(signal, rate, times * len(signal))


@fine_frequency.judge
def _is_near_the_truth(result: Any, case: Case) -> None:
    found = as_number(result)
    if not abs(found - case["hertz"]) <= 0.1 * case["spacing"]:
        raise Wrong(
            f"The wave is at {case['hertz']:.3f} Hz, and the result is {found:.3f}. "
            f"It should be within {0.1 * case['spacing']:g} Hz, a tenth of a bin."
        )
