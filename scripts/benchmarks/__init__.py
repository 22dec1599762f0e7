"""The parts of scripts/benchmark.

Each module here may have PARTS, which maps a name to a function that takes the options, prints a
table and returns whether each target is met; and add_options(parser), for flags of its own.
"""
