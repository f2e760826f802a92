"""Chapter 15: a square wave's harmonics and noise, in time and in frequency."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from fekit.widgets import COLOURS, Explorer, Slider

RATE = 256
SECONDS = np.arange(RATE) / RATE
HERTZ = np.fft.rfftfreq(RATE, 1 / RATE)


class SpectrumExplorer(Explorer):
    controls = {
        "harmonics": Slider("Odd harmonics", range(1, 17), start=3),
        "noise": Slider("Noise (standard deviation)", [0, 0.5, 1, 2, 3, 4, 5, 6]),
        "base": Slider("Base frequency (Hz)", [5, 5.1, 5.25, 5.5, 5.75, 5.9, 6]),
    }
    alt = (
        "One second of a square wave built from harmonics, with noise, beside its spectrum. "
        "Rings mark the true frequency and amplitude of each harmonic."
    )

    def prepare(self) -> None:
        self.unit_noise = np.random.default_rng(0).normal(size=RATE)

    def draw(self, figure: Figure) -> list[Artist]:
        time, frequency = figure.subplots(1, 2)
        (self.trace,) = time.plot([], [], lw=1, color=COLOURS[0])
        time.set(xlim=(0, 1), ylim=(-25, 25), xlabel="Time (s)", ylabel="Signal (volts)")
        time.set_title("In time, noise covers the wave")
        (self.stems,) = frequency.plot([], [], lw=1.5, color=COLOURS[0], label="measured")
        (self.truth,) = frequency.plot([], [], "o", mfc="none", mec="black", label="put in")
        frequency.axvspan(RATE / 2, 190, color="0.9", zorder=0)
        frequency.text(159, 2.5, "too fast for\nthe sensor", ha="center")
        frequency.set(xlim=(0, 190), ylim=(0, 6.5), xlabel="Frequency (Hz)")
        frequency.set(ylabel="Amplitude (volts)", title="In frequency, the wave stands above it")
        frequency.legend(loc="upper center")
        return [self.trace, self.stems, self.truth]

    def update(self, harmonics: int, noise: float, base: float) -> str:
        multiples = np.arange(1, 2 * harmonics, 2)
        heights = 16 / (np.pi * multiples)
        signal = heights @ np.sin(2 * np.pi * base * np.outer(multiples, SECONDS))
        signal += noise * self.unit_noise
        amplitudes = np.abs(np.fft.rfft(signal)) / RATE
        amplitudes[1:-1] *= 2

        self.trace.set_data(SECONDS, signal)
        # One line broken by NaN draws every stem at once.
        self.stems.set_data(HERTZ.repeat(3), np.outer(amplitudes, [0, 1, np.nan]).ravel())
        self.truth.set_data(base * multiples, heights)
        fastest = base * multiples[-1]
        alias = f", which shows up at {RATE - fastest:g} Hz" if fastest > RATE / 2 else ""
        return (
            f"Tallest bin: {amplitudes.max():.2f} volts, for a wave of {heights[0]:.2f}. "
            f"The fastest harmonic is at {fastest:g} Hz{alias}."
        )
