"""A spawned process must import the function that it runs, and can't import a test's module."""


def run_source(source, pipe):
    exec(source, {"pipe": pipe})
