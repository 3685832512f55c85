"""The random numbers of `vary` and `scatter`."""

# The keys of `vary`, in the order that gives each its channels.
VARY_KEYS = ["position", "rotation", "scale", "spin", "color", "intensity", "scatter", "time"]


def pcg_hash(number):
    state = (number * 747796405 + 2891336453) % 2 ** 32
    word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737 % 2 ** 32
    return (word >> 22) ^ word


def draw(seed, index, key, axis=0):
    """The format's random number, as docs/scenes.md gives it."""
    channel = 4 * VARY_KEYS.index(key) + axis
    return (pcg_hash(pcg_hash(pcg_hash(seed) + index) + channel) >> 8) / 2 ** 24
