"""The multilayer demo: a sigmoid network, its first update in numbers, and its training."""
