import numpy as np
from scipy import fft, optimize


def apparent_frequency(frequencies, rate):
    return [min(f % rate, rate - f % rate) for f in frequencies]


def fourier_terms(hours, period, harmonics):
    turns = np.exp(2j * np.pi * np.outer(hours, range(harmonics, 0, -1)) / period)
    return np.hstack([turns.real, turns.imag])


def remove_hum(signal, rate, hum):
    angle = 2 * np.pi * hum * np.arange(len(signal)) / rate
    waves = np.column_stack([np.sin(angle), np.cos(angle)])
    return list(signal - waves @ np.linalg.lstsq(waves, signal, rcond=None)[0])


def cycle_amplitude(hires, period):
    seen = [(time - hires.index[0]).total_seconds() / 3600 for time in hires.index]
    hours = np.arange(round(seen[-1]) + 1)
    filled = np.interp(hours, seen, hires.to_numpy(dtype=float))
    return 2 * abs(np.mean(filled * np.exp(-2j * np.pi * hours / period)))


def band_shares(signal, rate, edges):
    power = np.abs(fft.fft(signal)) ** 2
    totals = [0.0] * (len(edges) - 1)
    for position in range(1, len(signal) // 2 + 1):
        frequency = position * rate / len(signal)
        for band in range(len(totals)):
            if edges[band] <= frequency < edges[band + 1]:
                totals[band] += power[position]
    return [total / sum(totals) for total in totals]


def fine_frequency(signal, rate):
    n = len(signal)
    peak = 1 + np.argmax(np.abs(fft.rfft(signal))[1:])

    def misfit(cycles):
        angle = 2 * np.pi * cycles * np.arange(n) / n
        design = np.column_stack([np.ones(n), np.sin(angle), np.cos(angle)])
        return np.sum((signal - design @ np.linalg.lstsq(design, signal, rcond=None)[0]) ** 2)

    best = optimize.minimize_scalar(misfit, bounds=(peak - 0.7, peak + 0.7), method="bounded")
    return best.x * rate / n
