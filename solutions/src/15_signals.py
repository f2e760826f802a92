# %% [markdown]
# # 15. Signals: solutions
#
# Six exercises for [the chapter on signals](../notebooks/15_signals.ipynb). When in doubt, make a sine wave whose frequency and amplitude you know, and see what your function says about it. Frequencies are in hertz, and `rate` is in readings a second.

# %%
import itertools

import numpy as np
import pandas as pd

import fekit

# %% [markdown]
# ## 1. Warm-up: where will it show up?
#
# Write `apparent_frequency(frequencies, rate)`. Given an array of true frequencies, return for each one the frequency, from 0 to `rate / 2`, at which a sensor with this rate would report it. Some are several times faster than the sensor.
#
# For example, at a rate of 100, waves of 30, 70 and 230 Hz all appear at 30 Hz.


# %% tags=["answer"]
def apparent_frequency(frequencies, rate):
    remainder = frequencies % rate
    return np.minimum(remainder, rate - remainder)


# %%
fekit.check("signals.alias", apparent_frequency)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Whole turns between readings are invisible, so only the remainder counts. More than half a turn forwards looks like less than half a turn backwards, and a spectrum does not show direction. In short, a wave appears at its distance from the nearest multiple of the rate.

# %% [markdown]
# ## 2. Terms for the tide
#
# A harbour's depth is read at irregular times, and the tide's period is not a whole number of hours. Write `fourier_terms(hours, period, harmonics)`, where the Series `hours` holds the time since the gauge was installed.
#
# Return one row for each time and `2 * harmonics` columns, with any names and in any order: a sine and a cosine that go round once in `period` hours, a pair that go round twice, and so on. All have amplitude 1, and their angle is 0 at hour 0.


# %% tags=["answer"]
def fourier_terms(hours, period, harmonics):
    columns = {}
    for k in range(1, harmonics + 1):
        angle = 2 * np.pi * k * hours / period
        columns[f"sin {k}"], columns[f"cos {k}"] = np.sin(angle), np.cos(angle)
    return pd.DataFrame(columns)


# %%
fekit.check("signals.fourier_terms", fourier_terms)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Each row needs only its own time, so uneven spacing, which ruins an FFT, does not matter here. Where hour 0 lies is arbitrary, because a model can weight the sine and cosine to get any phase. But it must be the *same* moment for every batch: measure from each batch's first row, and the learned high tide arrives at the wrong time.

# %% [markdown]
# ## 3. Repair: take out the hum
#
# A power supply adds a steady hum to a recording. `remove_hum(signal, rate, hum)` should return the array `signal` with the wave at `hum` Hz removed, and with its length, its mean and all its other waves unchanged. The hum makes a whole number of cycles in the recording, and is below `rate / 2`.
#
# The code passed its author's only test, one second at 256 readings a second. It has two faults. Repair it.


# %% tags=["answer"]
def remove_hum(signal, rate, hum):
    bins = np.fft.rfft(signal)
    duration = len(signal) / rate
    bins[round(hum * duration)] = 0
    return np.fft.irfft(bins, n=len(signal))


# %%
fekit.check("signals.remove_hum", remove_hum)

# %% [markdown] tags=["reasoning"]
# **What was wrong.** A bin's number counts cycles per recording, which equals hertz only when the recording lasts one second. And recordings of eight and nine readings both give five bins, so `irfft` has to be told which it was. A test with round numbers hid both faults. Notice that we keep the complex numbers: after `np.abs` the phases would be gone, and the signal could not be rebuilt.

# %% [markdown]
# ## 4. Real data: the size of a cycle
#
# `hires` holds a few whole days of hourly bike hires, indexed by time and in order. The counter was down for some hours in the middle, and those rows are absent. Write `cycle_amplitude(hires, period)`. Fill the missing hours by linear interpolation, and return the amplitude, in hires an hour, of the wave whose period is `period` hours (24, 12 or 8).

# %%
bikes = fekit.load("bikeshare").set_index("timestamp")["bikers"]
bikes.loc["2011-06-06":"2011-06-08"].head(3)


# %% tags=["answer"]
def cycle_amplitude(hires, period):
    regular = hires.asfreq("h").interpolate()
    n = len(regular)
    return 2 * abs(np.fft.rfft(regular)[n // period]) / n


# %%
fekit.check("signals.cycle_amplitude", cycle_amplitude)

# %% [markdown] tags=["reasoning"]
# **Why it works.** Once the grid is whole, the cycle goes round exactly `n / period` times, so it has a bin to itself. A few such amplitudes describe the shape of a day. Compare three working days with the weekend that follows:

# %% tags=["reasoning"]
spans = {
    "working days": bikes["2011-06-06":"2011-06-08"],
    "weekend": bikes["2011-06-11":"2011-06-12"],
}
shapes = pd.DataFrame(
    {name: {p: cycle_amplitude(span, p) for p in (24, 12, 8)} for name, span in spans.items()}
)
assert shapes.loc[12, "working days"] > 2 * shapes.loc[12, "weekend"]
shapes.rename_axis("period (hours)").round()

# %% [markdown] tags=["reasoning"]
# The weekend is one broad hump, close to a single wave. Two rush hours need a much stronger second harmonic.

# %% [markdown]
# ## 5. Features that ignore the sensor
#
# Sensors differ: one reads twice as high as another, and a third adds a constant. Write `band_shares(signal, rate, edges)`, whose result depends on neither. (A bin's power is proportional to its squared amplitude.)
#
# `edges` is a rising list of frequencies, from 0 to less than `rate / 2`. Each neighbouring pair bounds a band, which holds its lower edge and not its upper one. Return each band's power as a share of the total over these bands, as a list or array, lowest band first. Use the plain FFT of the array `signal`. The signal's mean is not a vibration, and counts for nothing.


# %% tags=["answer"]
def band_shares(signal, rate, edges):
    power = np.abs(np.fft.rfft(signal - signal.mean())) ** 2
    hertz = np.fft.rfftfreq(len(signal), d=1 / rate)
    bands = [
        power[(low <= hertz) & (hertz < high)].sum() for low, high in itertools.pairwise(edges)
    ]
    return np.array(bands) / sum(bands)


# %%
fekit.check("signals.band_shares", band_shares)

# %% [markdown] tags=["reasoning"]
# **Why it works.** An added constant lands wholly in bin zero, so subtracting the mean removes it. A sensor that reads twice as high multiplies every power by four, which cancels in a share, as do the usual doubling and dividing by the length. The price is that shares cannot see a pump that has become louder all over. If that matters, keep the total as one more column.

# %% [markdown]
# ## 6. Challenge: between the bins
#
# A motor slows a little under load, by less than the distance between two bins, and you cannot record for longer. The array `signal` is one sine wave of ten cycles or more, plus a large constant and a little noise. Write `fine_frequency(signal, rate)`, which returns the wave's frequency to within a tenth of a bin, that is, `0.1 * rate / len(signal)` Hz.


# %% tags=["answer"]
def fine_frequency(signal, rate):
    length = 100 * len(signal)
    sizes = np.abs(np.fft.rfft(signal - signal.mean(), n=length))
    return np.fft.rfftfreq(length, d=1 / rate)[sizes.argmax()]


# %%
fekit.check("signals.fine_frequency", fine_frequency)

# %% [markdown] tags=["reasoning"]
# **Why it works.** A test wave need not make a whole number of cycles, and the one that matches best has very nearly the true frequency. Appending zeros adds nothing to any match, but makes the FFT try a finer grid. The mean has to go first, since it cancels only against whole cycles. Fitting Fourier terms at each candidate frequency and keeping the best fit is just as right.
#
# Does that contradict the chapter, which says that finer bins need a longer recording? We have *located* one wave, knowing that there was only one. Each peak is as wide as before, so two waves much closer than a bin still blur together.
