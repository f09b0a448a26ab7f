"""Each format is a pure function of a Report."""
