"""Synthetic dumps with a planted story, for the demo, the tests and the benchmarks."""
