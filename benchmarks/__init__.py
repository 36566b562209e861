"""Each job beside its peer. `make bench` runs them."""
