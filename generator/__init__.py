"""Turns the rules into things that people use: the site, handouts, exports and the command."""
