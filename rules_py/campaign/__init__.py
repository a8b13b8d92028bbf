"""A campaign in any system: its state, log, undo, views and saves."""
