"""The site: its pages, and building and serving it."""
