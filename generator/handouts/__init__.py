"""The printed handouts: the rules as data, laid out by Typst."""
