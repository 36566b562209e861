"""The one writer: stages what the formats yield, then merges it into the source tables."""
